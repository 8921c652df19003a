#include <algorithm>
#include <map>
#include <weft/analysis/route_plan.hpp>
#include <weft/base/bits.hpp>

#include "analysis/multistage/claims.hpp"
#include "analysis/multistage/passes.hpp"
#include "analysis/multistage/path_choice.hpp"
#include "analysis/multistage/path_finder.hpp"
#include "analysis/multistage/settings.hpp"
#include "fabric/switch_fabric.hpp"

namespace weft {

using namespace detail;

namespace {

bool shares_a_source(const std::vector<Pair>& pairs, std::uint32_t ports) {
  std::vector<bool> seen(ports);
  for (const Pair& pair : pairs) {
    if (seen[raw(pair.source)]) return true;
    seen[raw(pair.source)] = true;
  }
  return false;
}

std::vector<Pair> without_repeats(const std::vector<Pair>& pairs, std::uint32_t ports) {
  if (!shares_a_source(pairs, ports)) return pairs;
  std::map<Pair, bool> seen;
  std::vector<Pair> distinct;
  std::copy_if(pairs.begin(), pairs.end(), std::back_inserter(distinct),
               [&](Pair pair) { return seen.emplace(pair, true).second; });
  return distinct;
}

void apply_stuck_states(const StagedNetwork& network, const Faults& faults, Settings& settings) {
  for (const auto& [place, stuck] : faults.all()) {
    if (stuck) settings[network.switch_index(place.column, 2 * place.number)] = *stuck;
  }
}

}  // namespace

RoutePlan::RoutePlan(Fabric fabric, const std::vector<Pair>& pairs, Faults faults)
    : fabric_(std::move(fabric)), faults_(std::move(faults)) {
  const SwitchFabric switches(fabric_);
  const StagedNetwork& network = switches.staged();
  separate_lost_pairs(without_repeats(pairs, network.ports()));
  if (network.paths() == StagedNetwork::Paths::unique) {
    tags_.reserve(pairs_.size());
    for (const Pair& pair : pairs_)
      tags_.push_back(network.destination_tag(pair.source, pair.destination));
  } else {
    PathChoice choice = choose_paths(switches, pairs_, faults_);
    tags_ = std::move(choice.tags);
    passes_ = std::move(choice.passes);
  }
  paths_ = PathTable(network, pairs_, tags_);
  conflicts_ = find_conflicts(switches, paths_);
  if (conflicts_.empty()) {
    const std::uint32_t count = pairs_.empty() ? 0 : 1;
    passes_ = {std::vector<std::uint32_t>(pairs_.size()), count, count};
  } else if (network.paths() == StagedNetwork::Paths::unique) {
    passes_ = split_into_passes(switches, pairs_, paths_);
  }
  index_passes();
}

RoutePlan::RoutePlan(Fabric fabric, Settings settings, Faults faults)
    : fabric_(std::move(fabric)), faults_(std::move(faults)), given_settings_(std::move(settings)) {
  const SwitchFabric switches(fabric_);
  const StagedNetwork& network = switches.staged();
  apply_stuck_states(network, faults_, given_settings_);
  for (const auto& [pair, tag] : connections_of(network, given_settings_)) {
    const bool whole = faults_.allow(network, pair.source, tag);
    (whole ? pairs_ : lost_).push_back(pair);
    if (whole) tags_.push_back(tag);
  }
  paths_ = PathTable(network, pairs_, tags_);
  passes_ = {std::vector<std::uint32_t>(pairs_.size()), 1, 1};
  index_passes();
}

void RoutePlan::separate_lost_pairs(const std::vector<Pair>& pairs) {
  if (faults_.empty() && network().paths() != StagedNetwork::Paths::incomplete) {
    pairs_ = pairs;
    return;
  }
  const SwitchFabric switches(fabric_);
  PathFinder finder(switches, faults_);
  for (const Pair& pair : pairs)
    (finder.free_paths(pair, 1).empty() ? lost_ : pairs_).push_back(pair);
}

void RoutePlan::index_passes() {
  pairs_in_pass_.resize(passes_.count);
  for (std::uint32_t pair = 0; pair < pairs_.size(); ++pair)
    pairs_in_pass_[passes_.colors[pair]].push_back(pair);
  if (!shares_a_source(pairs_, fabric_.terminals())) return;

  forks_.resize(pairs_.size());
  std::vector<std::uint8_t> outputs_used(fabric_.terminals());
  for (const auto& pass : pairs_in_pass_) {
    for (std::uint32_t column = 0; column < paths_.columns(); ++column) {
      for (const std::uint32_t pair : pass)
        outputs_used[paths_.at(column, pair).in()] |= 1 << paths_.at(column, pair).out() % 2;
      for (const std::uint32_t pair : pass)
        forks_[pair] |= Tag{outputs_used[paths_.at(column, pair).in()] == 3 ? 1U : 0U} << column;
      for (const std::uint32_t pair : pass) outputs_used[paths_.at(column, pair).in()] = 0;
    }
  }
}

Tag RoutePlan::xor_tag(std::size_t pair) const {
  return xor_tag_of(network(), pairs_[pair].source, tags_[pair]);
}

SwitchState RoutePlan::state(std::uint32_t column, std::size_t pair) const {
  const Crossing crossing = paths_.at(column, pair);
  if (forks_.empty() || bit_at(forks_[pair], column) == 0) return crossing.state();
  return crossing.in() % 2 == 0 ? SwitchState::upper_broadcast : SwitchState::lower_broadcast;
}

bool RoutePlan::detoured(std::size_t pair) const {
  const auto [source, destination] = pairs_[pair];
  return !faults_.empty() &&
         !faults_.allow(network(), source, network().destination_tag(source, destination));
}

Settings RoutePlan::settings(std::uint32_t pass) const {
  if (!given_settings_.empty()) return given_settings_;
  const SwitchFabric switches(fabric_);
  const StagedNetwork& network = switches.staged();
  Settings settings(network.switches());
  for (std::uint32_t column = 0; column < network.columns(); ++column) {
    for (const std::uint32_t pair : pairs_in_pass_[pass]) {
      settings[network.switch_index(column, paths_.at(column, pair).out())] = state(column, pair);
    }
  }
  if (Claims(switches).share_control_bits())
    settings = switches.control_map().expand(switches.control_map().pack(settings));
  apply_stuck_states(network, faults_, settings);
  return settings;
}

std::vector<BroadcastTag> RoutePlan::broadcast_tags() const {
  const StagedNetwork& network = this->network();
  std::vector<BroadcastTag> tags;
  if (!has_multicast() || network.broadcast_stages() == 0 || !faults_.empty()) return tags;
  std::map<Node, std::vector<Node>> destinations;
  for (const Pair& pair : pairs_) destinations[pair.source].push_back(pair.destination);
  for (auto& [source, outputs] : destinations) {
    std::sort(outputs.begin(), outputs.end());
    const Tag first = network.destination_tag(source, outputs.front());
    Tag mask = 0;
    for (const Node output : outputs)
      mask |= (network.destination_tag(source, output) ^ first) & network.broadcast_stages();
    if (outputs.size() > 1 && outputs.size() == Tag{1} << std::popcount(mask)) {
      tags.push_back({source, first, xor_tag_of(network, source, first), mask});
    }
  }
  return tags;
}

std::optional<Permutation> RoutePlan::permutation() const {
  if (has_multicast() || pairs_.size() != fabric_.terminals()) return std::nullopt;
  Permutation mapping(pairs_.size());
  std::vector<bool> reached(pairs_.size());
  for (const auto [source, destination] : pairs_) {
    if (reached[raw(destination)]) return std::nullopt;
    reached[raw(destination)] = true;
    mapping[raw(source)] = raw(destination);
  }
  return mapping;
}

}  // namespace weft
