#pragma once

#include <cstdint>
#include <optional>
#include <vector>
#include <weft/analysis/coloring.hpp>
#include <weft/analysis/faults.hpp>

namespace weft {

/// A tag with a mask, which reaches a subcube of the outputs.
struct BroadcastTag {
  Node source{};
  Tag destination_tag = 0;
  Tag xor_tag = 0;
  Tag mask = 0;
};

/// How some pairs cross a staged network: their paths, their conflicts, and passes without any.
class RoutePlan {
 public:
  /// Repeated pairs count once.
  RoutePlan(Fabric fabric, const std::vector<Pair>& pairs, Faults faults = {});

  /// The reverse: the pairs that these settings connect.
  RoutePlan(Fabric fabric, Settings settings, Faults faults = {});

  const Fabric& fabric() const { return fabric_; }
  const Faults& faults() const { return faults_; }

  /// The pairs that have a path, in the order given. Everything below is indexed like them.
  const std::vector<Pair>& pairs() const { return pairs_; }
  const std::vector<Pair>& lost() const { return lost_; }

  const PathTable& paths() const { return paths_; }
  Tag destination_tag(std::size_t pair) const { return tags_[pair]; }
  Tag xor_tag(std::size_t pair) const;
  /// The state that the pair needs in a column, which is a broadcast where its multicast forks.
  SwitchState state(std::uint32_t column, std::size_t pair) const;
  /// Whether a fault lies on the path that the pair would take in a sound network.
  bool detoured(std::size_t pair) const;

  /// Those that arise if all the pairs go at once.
  const std::vector<SwitchPlace>& conflicts() const { return conflicts_; }
  const Coloring& passes() const { return passes_; }
  const std::vector<std::uint32_t>& pairs_in_pass(std::uint32_t pass) const {
    return pairs_in_pass_[pass];
  }
  bool has_multicast() const { return !forks_.empty(); }

  /// Switches that the pass does not need are straight, unless they share a control bit or are
  /// stuck.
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
  PathTable paths_;
  std::vector<SwitchPlace> conflicts_;
  Coloring passes_;
  std::vector<std::vector<std::uint32_t>> pairs_in_pass_;
  std::vector<Tag>
      forks_;  // for each pair, the columns in which it broadcasts; empty without multicasts
  Settings given_settings_;
};

}  // namespace weft
