#pragma once

#include <cstdint>
#include <optional>
#include <vector>
#include <weft/analysis/path_table.hpp>

namespace weft {

/// A VC of the channel that leaves a port.
struct VirtualChannel {
  Socket from;
  Node to{};
  Vc vc{};
};

struct Verdict {
  enum class Method {
    dependency_graph,  ///< every route of every header was followed
    escape_channels,   ///< the same, and the escape VCs are always offered and have no cycle
    construction,      ///< too large to follow every route, but the routing's own argument holds
    sampled,           ///< too large, and only some routes were followed
  };
  static constexpr std::size_t kListedPairs = 1000;

  /// Empty if a sample found no cycle.
  std::optional<bool> deadlock_free;
  Method method = Method::dependency_graph;
  /// Each channel can wait for the next, and the last for the first.
  std::vector<VirtualChannel> cycle;
  std::uint64_t channels = 0;
  std::uint64_t dependencies = 0;

  /// Pairs of nodes, and the first kListedPairs of them.
  std::uint64_t unreachable = 0;
  std::vector<Pair> unreachable_pairs;
};

/// Reachability, and freedom from deadlock by the channel dependency graph.
Verdict check_fabric(const Fabric& fabric);

std::uint64_t count_unreachable_pairs(const Fabric& fabric);

}  // namespace weft
