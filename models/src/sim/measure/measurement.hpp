#pragma once

#include <utility>

#include "sim/measure/window.hpp"

namespace weft::detail {

/// Warms up, and then measures as long as the workload asks, or until the traffic ends, or until
/// the figures have settled to the precision of SimOptions.
std::pair<Window, RunStatus> measure(TrafficRun& traffic, const Workload& workload,
                                     double precision);

}  // namespace weft::detail
