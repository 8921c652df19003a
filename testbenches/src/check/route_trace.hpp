#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include <weft/sim/circuit.hpp>

namespace weft::detail {

/// What packets that cross the idle RTL one at a time say about a fault inside it.
struct RouteTrace {
  std::uint32_t sent = 0;
  std::uint32_t astray = 0;
  /// Those at which packets first leave their paths, if each pair has only one path.
  std::vector<std::uint32_t> stages;
  std::vector<std::string> findings;  ///< sentences for the user
};

/// Sends a flit for each pair, or for a sample of them, through a circuit that was just reset. With
/// a model, which may be null, it compares latencies too. It needs only the terminals of either.
RouteTrace trace_routes(const Fabric& fabric, Circuit& rtl, Circuit* model);

}  // namespace weft::detail
