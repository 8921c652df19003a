#include "analysis/multistage/settings.hpp"

#include <algorithm>
#include <weft/analysis/route_plan.hpp>

namespace weft::detail {

std::optional<Settings> settings_for(const SwitchFabric& fabric, const Permutation& permutation) {
  const RoutePlan plan(fabric, pairs_of(permutation));
  if (plan.passes().count != 1 || !plan.lost().empty()) return std::nullopt;
  return plan.settings(0);
}

std::vector<std::pair<Pair, Tag>> connections_of(const StagedNetwork& network,
                                                 const Settings& settings) {
  std::vector<std::pair<Pair, Tag>> leaving(network.ports());
  std::vector<std::pair<Pair, Tag>> arriving(network.ports());
  for (std::uint32_t input = 0; input < network.ports(); ++input)
    leaving[input].first.source = Node{input};
  for (std::uint32_t column = 0; column < network.columns(); ++column) {
    for (std::uint32_t from = 0; from < network.ports(); ++from)
      arriving[network.links(column)[from]] = leaving[from];
    for (std::uint32_t out = 0; out < network.ports(); ++out) {
      leaving[out] = arriving[(out & ~1U) |
                              selected_input(settings[network.switch_index(column, out)], out % 2)];
      leaving[out].second |= Tag{out % 2} << network.stage_number(column);
    }
  }
  for (std::uint32_t from = 0; from < network.ports(); ++from)
    leaving[from].first.destination = Node{network.links(network.columns())[from]};
  std::sort(leaving.begin(), leaving.end());
  return leaving;
}

}  // namespace weft::detail
