#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>
#include <weft/analysis/bisection.hpp>
#include <weft/analysis/gpu_figures.hpp>

namespace weft {

struct Span {
  std::uint32_t min = 0;
  std::uint32_t max = 0;
};

/// In the pitch of neighboring nodes, along the axes.
struct WireLength {
  std::uint64_t total = 0;
  std::uint64_t longest = 0;
};

/// The figures of a topology (docs/topologies.md). One that does not apply, or would cost too much,
/// is empty.
struct Metrics {
  std::uint64_t nodes = 0;
  std::uint64_t routers = 0;
  std::uint64_t terminals = 0;
  std::uint64_t links = 0;  ///< between routers
  bool directed = false;
  Span degree;  ///< outward
  Span in_degree;
  std::optional<bool> connected;
  std::optional<std::uint32_t> diameter;
  std::optional<double> mean_distance;            ///< over distinct pairs
  std::optional<double> mean_distance_with_self;  ///< as textbooks often have it
  std::optional<Bisection> bisection;
  std::optional<bool> symmetric;
  std::optional<std::uint32_t> disjoint_paths;
  std::optional<double> shortest_paths;
  std::optional<WireLength> plain_wires;
  std::optional<WireLength> folded_wires;
  std::optional<std::uint64_t>
      crosspoints;  ///< only of a dynamic network, whose routers are its switches
  std::string_view graph_class;
  std::vector<std::vector<std::uint32_t>> components;
  std::optional<GpuFigures> gpus;
};

Metrics metrics_of(const Topology& topology);

/// For each router, the sorted routers that it sends to; for each GPU, its NVLink peers.
std::vector<std::vector<std::uint32_t>> neighbors_of(const Topology& topology);

}  // namespace weft
