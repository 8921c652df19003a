#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include <weft/analysis/faults.hpp>

namespace weft {

/// A number for each item, below `count`, such that items which clash have different ones. For the
/// pairs of a RoutePlan, it is the pass in which each goes.
struct Coloring {
  std::vector<std::uint32_t> colors;
  std::uint32_t count = 0;
  std::uint32_t lower_bound = 0;  ///< proven: no coloring has fewer

  /// Whether `count` is the fewest possible.
  bool proven() const { return count == lower_bound; }
};

/// What a source sends to reach several outputs at once: either tag, and the mask.
struct BroadcastTag {
  Node source{};
  Tag destination_tag = 0;
  Tag xor_tag = 0;
  Tag mask = 0;  ///< a bit for each stage that copies the packet to both outputs
};

/// What happened when a RoutePlan was driven through the RTL and the model together.
struct RouteCheck {
  std::uint64_t cycles = 0;
  std::uint64_t flits_compared = 0;
  std::optional<std::string> fault;  ///< the first disagreement, if there was one
};

/// How some pairs cross a multistage network: their paths, the switches at which those conflict,
/// and a split into *passes*, each of which can cross at once.
class RoutePlan {
 public:
  /// Repeated pairs count once. Throws an InputError unless the fabric is of exchange switches.
  RoutePlan(Fabric fabric, const std::vector<Pair>& pairs, Faults faults = {});

  /// The reverse: the pairs that these settings connect.
  RoutePlan(Fabric fabric, Settings settings, Faults faults = {});

  /// What the plan was made for.
  const Fabric& fabric() const { return fabric_; }
  const StagedNetwork& network() const { return *fabric_.topology().staged; }
  const Faults& faults() const { return faults_; }

  /// The pairs that have a path, in the order given. Everything below is indexed like them.
  const std::vector<Pair>& pairs() const { return pairs_; }
  /// The pairs that have none.
  const std::vector<Pair>& lost() const { return lost_; }

  /// `paths().at(column, pair)` is the Crossing of a pair in a column.
  const detail::PathTable& paths() const { return paths_; }
  /// The path of a pair as a tag of each kind (docs/multistage.md).
  Tag destination_tag(std::size_t pair) const { return tags_[pair]; }
  Tag xor_tag(std::size_t pair) const;
  /// The state that the pair needs in a column, which is a broadcast where its multicast forks.
  SwitchState state(std::uint32_t column, std::size_t pair) const;
  /// Whether a fault lies on the path that the pair would take in a sound network.
  bool detoured(std::size_t pair) const;

  /// The switches at which two paths need one output, if all the pairs go at once.
  const std::vector<SwitchPlace>& conflicts() const { return conflicts_; }
  /// The pass of each pair.
  const Coloring& passes() const { return passes_; }
  /// Places in `pairs()`.
  const std::vector<std::uint32_t>& pairs_in_pass(std::uint32_t pass) const {
    return pairs_in_pass_[pass];
  }
  /// Whether some source has several destinations.
  bool has_multicast() const { return !forks_.empty(); }

  /// The state of every switch in a pass. Those that it does not need are straight, unless they
  /// share a control bit or are stuck.
  Settings settings(std::uint32_t pass) const;

  /// For each multicast whose destinations one tag can reach.
  std::vector<BroadcastTag> broadcast_tags() const;

  /// The destination of each source, if the pairs are a permutation.
  std::optional<Permutation> permutation() const;

 private:
  void separate_lost_pairs(const std::vector<Pair>& pairs);
  void index_passes();

  Fabric fabric_;
  Faults faults_;
  std::vector<Pair> pairs_;
  std::vector<Pair> lost_;
  std::vector<Tag> tags_;
  detail::PathTable paths_;
  std::vector<SwitchPlace> conflicts_;
  Coloring passes_;
  std::vector<std::vector<std::uint32_t>> pairs_in_pass_;
  // For each pair, the columns in which it broadcasts; empty without multicasts.
  std::vector<Tag> forks_;
  Settings given_settings_;
};

}  // namespace weft
