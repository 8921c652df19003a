#include <weft/traffic/demand.hpp>

namespace weft {

Demand demand_of(std::shared_ptr<const Pattern> pattern, std::uint32_t terminals) {
  if (pattern->permutation() == nullptr && pattern->destinations(Node{0}) == nullptr) {
    const bool uniform = pattern->is_uniform();
    const auto into = [pattern = std::move(pattern), terminals](Node destination,
                                                                std::vector<Demand::Flow>& flows) {
      flows.clear();
      for (std::uint32_t source = 0; source < terminals; ++source)
        flows.push_back({Node{source}, pattern->share(Node{source}, destination)});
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
          {Node{source}, pattern->share(Node{source}, destination)});
  }
  return {[lists](Node destination, std::vector<Demand::Flow>& flows) {
            flows = (*lists)[raw(destination)];
          },
          false, false};
}

}  // namespace weft
