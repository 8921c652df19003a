#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>
#include <weft/topology/topology.hpp>

namespace weft {

/// The least and the most of a count that differs from router to router.
struct Span {
  std::uint32_t min = 0;
  std::uint32_t max = 0;
};

/// The length of the links when the routers are laid out on a plane and wires run along its axes.
/// The unit is the distance between neighboring routers.
struct WireLength {
  std::uint64_t total = 0;
  std::uint64_t longest = 0;
};

/// The bisection width: the fewest links between two halves of the routers that have terminals.
/// Other routers go on either side. It is hard to compute, so it may only be known to lie in a
/// range.
struct Bisection {
  std::uint64_t lower = 0;  ///< proven
  std::uint64_t upper = 0;  ///< of a cut that exists
  std::string_view method;  ///< how these were found, such as "closed form"

  /// Whether the width itself is known.
  bool exact() const { return lower == upper; }
};

/// What matters to collectives on a system of GPUs.
struct GpuFigures {
  /// "nvswitch", "hybrid_cube_mesh", or empty if it is neither.
  std::string_view design;
  /// Rings through every GPU that share no link. Where k links join two GPUs, k rings can pass.
  std::vector<std::vector<std::uint32_t>> rings;
  bool rings_proven = false;  ///< no more exist
};

/// The figures of a topology, which docs/topologies.md defines. One that does not apply, or would
/// take too long to work out, is empty.
struct Metrics {
  /// Whether every router has terminals, as in a mesh, and unlike in a fat tree.
  bool direct = false;
  /// What distances are measured between: the routers of a direct network, or else the terminals.
  std::uint64_t nodes = 0;
  std::uint64_t routers = 0;  ///< or switches
  std::uint64_t terminals = 0;
  std::uint64_t links = 0;                        ///< between routers; a two-way link counts once
  bool directed = false;                          ///< some links are one-way
  Span degree;                                    ///< links out of a router
  Span in_degree;                                 ///< links into one
  std::optional<bool> connected;                  ///< every pair has a path
  std::optional<std::uint32_t> diameter;          ///< the greatest distance
  std::optional<double> mean_distance;            ///< over distinct pairs
  std::optional<double> mean_distance_with_self;  ///< as textbooks often have it
  std::optional<Bisection> bisection;
  std::optional<bool> symmetric;                ///< it looks the same from every node
  std::optional<std::uint32_t> disjoint_paths;  ///< paths that share no link, for the worst pair
  std::optional<double> shortest_paths;         ///< how many a pair has, on average
  std::optional<WireLength> plain_wires;        ///< with the routers in order
  std::optional<WireLength> folded_wires;       ///< with each ring interleaved
  /// Only of a dynamic network, whose routers are its switches.
  std::optional<std::uint64_t> crosspoints;
  /// "disconnected", "fully_connected", "ring" or "hybrid".
  std::string_view graph_class;
  /// The routers of each connected part.
  std::vector<std::vector<std::uint32_t>> components;
  std::optional<GpuFigures> gpus;
};

/// The figures that `weft info` prints.
Metrics metrics_of(const Topology& topology);

/// Names the design of a system of GPUs, and searches for its rings.
GpuFigures gpu_figures(const GpuSystem& gpus);

/// For each router, the sorted routers that it sends to; for each GPU, its NVLink peers.
std::vector<std::vector<std::uint32_t>> neighbors_of(const Topology& topology);

}  // namespace weft
