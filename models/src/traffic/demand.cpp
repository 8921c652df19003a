#include "traffic/demand.hpp"

#include "traffic/size_mix.hpp"

namespace weft::detail {
namespace {

double flits(const Pattern& pattern, Node source, Node destination) {
  return pattern.activity(source) * pattern.share(source, destination);
}

}  // namespace

Demand demand_of(std::shared_ptr<const Pattern> pattern, std::uint32_t terminals) {
  if (pattern->permutation() == nullptr && pattern->destinations(Node{0}) == nullptr) {
    const bool uniform = pattern->is_uniform();
    const auto into = [pattern = std::move(pattern), terminals](Node destination,
                                                                std::vector<Demand::Flow>& flows) {
      flows.clear();
      for (std::uint32_t source = 0; source < terminals; ++source)
        flows.push_back({Node{source}, flits(*pattern, Node{source}, destination)});
    };
    return {into, uniform, true};
  }
  const auto lists = std::make_shared<std::vector<std::vector<Demand::Flow>>>(terminals);
  for (std::uint32_t source = 0; source < terminals; ++source) {
    const auto destinations = pattern->permutation() != nullptr
                                  ? std::vector{Node{(*pattern->permutation())[source]}}
                                  : *pattern->destinations(Node{source});
    for (const Node destination : destinations)
      (*lists)[raw(destination)].push_back(
          {Node{source}, flits(*pattern, Node{source}, destination)});
  }
  return {[lists](Node destination, std::vector<Demand::Flow>& flows) {
            flows = (*lists)[raw(destination)];
          },
          false, false};
}

Demand demand_of(const Workload& workload, const Topology& topology) {
  const auto pattern = make_pattern(workload, topology);
  const std::uint32_t terminals = topology.terminals();
  if (workload.reply_flits.empty() || pattern->is_uniform()) return demand_of(pattern, terminals);
  const SizeMix sizes(workload.sizes());
  const double replies = sizes.mean(workload.reply_flits);
  const double back = replies / (replies + sizes.mean(sizes.flits()));
  const std::uint32_t askers = topology.processors > 0 ? topology.processors : terminals;
  const auto into = [=](Node destination, std::vector<Demand::Flow>& flows) {
    const auto asks = [&](Node from, Node to) {
      return raw(from) < askers ? flits(*pattern, from, to) : 0;
    };
    flows.clear();
    for (std::uint32_t source = 0; source < terminals; ++source) {
      flows.push_back({Node{source}, (1 - back) * asks(Node{source}, destination) +
                                         back * asks(destination, Node{source})});
    }
  };
  return {into, false, true};
}

}  // namespace weft::detail
