#pragma once

#include <array>
#include <optional>
#include <vector>
#include <weft/sweep/sweep.hpp>

namespace weft::detail {

/// The loads of a sweep that is given none. They crowd where the curve of latency bends, and the
/// last shows overload.
inline constexpr std::array kSharesOfSaturation{0.05, 0.2,  0.35, 0.5,  0.6,  0.7,
                                                0.8,  0.85, 0.9,  0.94, 0.97, 1.15};

/// The load at which the busiest link or terminal is always in use. There is none if the routing
/// adapts, if packets can be dropped or copied, or if a table gives the rates.
std::optional<double> load_bound(const Fabric& fabric, const Workload& workload);

/// Bisects to 2%, and errs on the low side.
Saturation find_saturation(const SafeFabric& fabric, Workload workload);

/// Corrects what the search found by the design's own runs, which can be much longer than its.
void reconcile(Saturation& saturation, const std::vector<SweepPoint>& points,
               const Workload& workload);

}  // namespace weft::detail
