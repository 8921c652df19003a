#pragma once

#include <cstdint>
#include <optional>
#include <vector>
#include <weft/topology/topology.hpp>

namespace weft::detail {

/// What counts as a node. In a direct network each router is one; in any other, each terminal is.
struct Nodes {
  explicit Nodes(const Topology& topology);

  bool direct = true;
  std::uint64_t count = 0;
  /// For each router, the nodes whose paths start there, and end there.
  std::vector<std::uint32_t> starting;
  std::vector<std::uint32_t> ending;
};

/// Distances count links between routers. Whatever is too costly to work out is left empty.
struct Distances {
  std::optional<bool> connected;
  std::optional<std::uint32_t> diameter;
  std::optional<double> total;           ///< over all ordered pairs of nodes
  std::optional<double> shortest_paths;  ///< the mean number for a pair of routers with nodes
  /// The most that a link carries if each router with nodes sends one unit to each other one.
  std::optional<double> congestion;
  /// Whether some router is further from the rest, in total, than another.
  bool uneven = false;
};

/// By closed forms where the family has them.
Distances distances_of(const Topology& topology);

}  // namespace weft::detail
