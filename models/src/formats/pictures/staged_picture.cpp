#include "formats/pictures/staged_picture.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace weft::detail {
namespace {

std::optional<SwitchState> state_with(std::uint8_t joins) {
  constexpr std::uint8_t kStraightJoins = 0b1001;
  if (joins == 0 || ((joins & kStraightJoins) != 0 && (joins & ~kStraightJoins) != 0))
    return std::nullopt;
  return (joins & kStraightJoins) != 0 ? SwitchState::straight : SwitchState::exchange;
}

}  // namespace

StagedPicture::StagedPicture(const RoutePlan& plan, std::optional<std::uint32_t> pass)
    : pairs(pass ? plan.pairs_in_pass(*pass) : identity(plan.pairs().size())) {
  const StagedNetwork& network = plan.network();
  switches.resize(network.switches());
  link_used.resize(std::size_t{network.columns() + 1} * network.ports());
  for (const std::uint32_t pair : pairs) {
    link_used[raw(plan.pairs()[pair].source)] = true;
    for (std::uint32_t column = 0; column < network.columns(); ++column) {
      const Crossing crossing = plan.paths().at(column, pair);
      Switch& drawn = switches[network.switch_index(column, crossing.out())];
      drawn.joins |= 1U << (2 * (crossing.in() % 2) + crossing.out() % 2);
      if (plan.state(column, pair) > SwitchState::exchange) drawn.state = plan.state(column, pair);
      link_used[std::size_t{column + 1} * network.ports() + crossing.out()] = true;
    }
  }
  // Paths that enter a switch together after a conflict part there too, so the joins cannot tell a
  // broadcast.
  for (Switch& drawn : switches) {
    if (!drawn.state) drawn.state = state_with(drawn.joins);
  }
  if (pass || plan.passes().count == 1) {
    const Settings settings = plan.settings(pass.value_or(0));
    for (std::size_t index = 0; index < settings.size(); ++index) {
      if (settings[index] != SwitchState::straight) switches[index].state = settings[index];
    }
  }
  for (const auto& [place, fault] : plan.faults().all()) {
    Switch& drawn = switches[network.switch_index(place.column, 2 * place.number)];
    (fault ? drawn.stuck : drawn.dead) = true;
    drawn.state = fault;
  }

  caption = pass ? fmt::format("pass {}", *pass) : plan.fabric().topology().name;
  if (!pairs.empty()) caption += ": " + counted(pairs.size(), "pair");
  if (pass || pairs.empty()) return;
  caption += ", " + (plan.conflicts().empty() ? "no conflict"
                                              : counted(plan.conflicts().size(), "conflict"));
  for (const SwitchPlace& place : plan.conflicts())
    switches[network.switch_index(place.column, 2 * place.number)].conflict = true;
}

}  // namespace weft::detail
