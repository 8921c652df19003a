#pragma once

#include <optional>
#include <weft/formats/description.hpp>

namespace weft::detail {

struct Saturation {
  double load = 0;      ///< the highest that the fabric keeps up with, to about 1%
  double accepted = 0;  ///< at that load
  std::optional<double> idle_latency;
};

/// The load at which the busiest link or terminal is always in use. There is none if the routing
/// adapts, if packets can be dropped, or if a control word sets the switches.
std::optional<double> load_bound(const Description& description);

/// Bisects with short runs, below `bound`.
Saturation find_saturation(const Fabric& fabric, Workload workload, double bound = 1);

}  // namespace weft::detail
