#pragma once

#include <weft/testbenches/cosim.hpp>

namespace weft::detail {

/// Sends a flit for each pair, or for a sample of them, through a circuit that was just reset. With
/// a model, which may be null, it compares latencies too. It needs only the terminals of either.
RouteTrace trace_routes(const Fabric& fabric, Circuit& rtl, Circuit* model);

}  // namespace weft::detail
