#include <weft/analysis/route_plan.hpp>

#include "analysis/load/channel_loads.hpp"

namespace weft::detail {
namespace {

// The channel that leaves a position of a column is number column * ports + position. The last
// column leads to terminals, and has none.
void add_path(const StagedNetwork& network, const Demand::Flow& flow, Tag tag,
              std::vector<double>& loads) {
  follow_tag(network, flow.source, tag,
             [&](std::uint32_t column, std::uint32_t, std::uint32_t out) {
               if (column + 1 < network.columns())
                 loads[std::size_t{column} * network.ports() + out] += flow.flits;
             });
}

// With one path for each pair, a channel carries all from the inputs that reach it to the outputs
// that it reaches.
void add_on_unique_paths(const StagedNetwork& network, const Demand::Spread& spread,
                         std::vector<double>& loads) {
  const std::uint32_t ports = network.ports();
  std::vector<double> behind(loads.size());
  std::vector<double> arriving(ports);
  for (std::uint32_t column = 0; column + 1 < network.columns(); ++column) {
    const std::size_t first = std::size_t{column} * ports;
    for (std::uint32_t from = 0; from < ports; ++from)
      arriving[network.links(column)[from]] =
          column == 0 ? spread.from[from] : behind[first - ports + from];
    for (std::uint32_t out = 0; out < ports; ++out)
      behind[first + out] = arriving[out] + arriving[out ^ 1];
  }
  std::vector<double> ahead(ports);
  for (std::uint32_t out = 0; out < ports; ++out)
    ahead[out] = spread.to[network.links(network.columns())[out]];
  for (std::uint32_t column = network.columns() - 1; column-- > 0;) {
    const std::vector<double> next = ahead;
    for (std::uint32_t out = 0; out < ports; ++out) {
      const std::uint32_t in = network.links(column + 1)[out];
      const std::size_t channel = std::size_t{column} * ports + out;
      ahead[out] = next[in] + next[in ^ 1];
      loads[channel] += behind[channel] * ahead[out];
    }
  }
}

// Returns whether one control word carries all the flows.
bool add_by_control_word(const SwitchFabric& fabric, const Demand& demand,
                         std::vector<double>& loads) {
  if (!demand.spreads.empty() || demand.flows.size() != fabric.terminals()) return false;
  std::vector<Pair> pairs;
  pairs.reserve(demand.flows.size());
  for (const Demand::Flow& flow : demand.flows) pairs.push_back({flow.source, flow.destination});
  const RoutePlan plan(fabric, pairs);
  if (plan.passes().count != 1 || !plan.permutation()) return false;
  for (std::size_t pair = 0; pair < pairs.size(); ++pair)
    add_path(fabric.staged(), demand.flows[pair], plan.destination_tag(pair), loads);
  return true;
}

}  // namespace

void add_switch_loads(const SwitchFabric& fabric, const Demand& demand, LinkLoads& loads) {
  const StagedNetwork& network = fabric.staged();
  if (!fabric.self_routing()) {
    if (add_by_control_word(fabric, demand, loads.by_channel)) return;
    mark_as_estimate(loads, "no control word carries this traffic, so it follows its tags");
  }
  if (fabric.hardware().on_conflict == OnConflict::drop)
    mark_as_estimate(loads, "packets that would be dropped count all the way");

  const auto add_flow = [&](const Demand::Flow& flow) {
    const Tag tag = network.destination_tag(flow.source, flow.destination);
    if (network.paths() != StagedNetwork::Paths::incomplete ||
        follow_tag(network, flow.source, tag, [](auto...) {}) == flow.destination)
      add_path(network, flow, tag, loads.by_channel);
  };
  if (network.paths() != StagedNetwork::Paths::unique) {
    require_few_steps(fabric, count_flows(demand) * network.columns());
    return for_each_flow(demand, add_flow);
  }
  for (const Demand::Flow& flow : demand.flows) add_flow(flow);
  for (const Demand::Spread& spread : demand.spreads)
    add_on_unique_paths(network, spread, loads.by_channel);
}

}  // namespace weft::detail
