#pragma once

#include <cstdint>
#include <optional>
#include <vector>
#include <weft/analysis/path_table.hpp>

namespace weft {

/// A VC of the channel that leaves a port.
struct VirtualChannel {
  Socket from;  ///< the router and its port
  Node to{};    ///< the router at the other end
  Vc vc{};
};

/// Whether every pair of a fabric has a route, and whether its packets can deadlock.
struct Verdict {
  /// How the question of deadlock was answered.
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
  /// If it can deadlock: each of these channels can wait for the next, and the last for the first.
  std::vector<VirtualChannel> cycle;
  /// The VCs that routes use, and the pairs of them of which one can wait for the other.
  std::uint64_t channels = 0;
  std::uint64_t dependencies = 0;

  /// How many pairs of nodes have no route, and the first kListedPairs of them.
  std::uint64_t unreachable = 0;
  std::vector<Pair> unreachable_pairs;
};

/// Follows the routes. Packets cannot deadlock if no cycle of VCs can wait for each other.
Verdict check_fabric(const Fabric& fabric);

/// Verdict::unreachable alone, which is quicker.
std::uint64_t count_unreachable_pairs(const Fabric& fabric);

}  // namespace weft
