#pragma once

#include <cstdint>
#include <vector>
#include <weft/topology/graph.hpp>

namespace weft::detail {

/// A graph without ports or directions: for each router, its distinct neighbors in order, and how
/// many links join it to each.
struct LinkGraph {
  struct Bond {
    std::uint32_t to;
    std::uint32_t links;
  };

  explicit LinkGraph(const Graph& graph);

  std::uint32_t size() const { return static_cast<std::uint32_t>(bonds.size()); }

  /// The connected parts, each sorted, in order of their first routers.
  std::vector<std::vector<std::uint32_t>> components() const;

  std::vector<std::vector<Bond>> bonds;
};

/// For each router, the distinct routers that it sends to, sorted.
std::vector<std::vector<std::uint32_t>> neighbors_of(const Graph& graph);

/// The fewest link-disjoint paths that any two of these routers have between them.
std::uint32_t disjoint_paths(const Graph& graph, const std::vector<Node>& routers);

/// Whether some automorphism takes any of these routers to any other. Link lengths count.
bool looks_alike_from(const Graph& graph, const std::vector<Node>& routers);

}  // namespace weft::detail
