#pragma once

#include <functional>
#include <weft/sim/simulation.hpp>

#include "sim/measure/traffic_run.hpp"

namespace weft::detail {

/// Gets a run that is ready for its first cycle.
using RunUser = std::function<void(TrafficRun&)>;

/// Joins the workload's traffic to a back end that has not run yet.
void with_run(const SafeFabric& fabric, const Workload& workload, Backend& backend,
              const SimOptions& options, const RunUser& use);

/// The same on a fast back end. `use` may be cut short and called once more with a fresh run.
void with_fast_run(const SafeFabric& fabric, const Workload& workload, const SimOptions& options,
                   const RunUser& use);

}  // namespace weft::detail
