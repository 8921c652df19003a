#pragma once

#include <optional>
#include <weft/sim/simulation.hpp>

namespace weft::detail {

/// Whether a fabric keeps up with one load. Loads are in flits a node a cycle.
struct LoadTrial {
  bool keeps_up = false;
  bool full_length = false;  ///< the verdict was not clear sooner, or was not wanted sooner
  double offered = 0;
  double accepted = 0;
  /// After a trial of full length that fails: the load that the worst-served source still got.
  std::optional<double> served;
};

/// How long a trial lasts at most.
struct TrialLength {
  double idle_latency = 0;
  bool stop_when_passed = true;
};

/// Runs the workload's load until it is plain whether every source keeps up to about 1%. It does
/// not wait for latency to settle, which takes far longer.
LoadTrial try_load(const SafeFabric& fabric, const Workload& workload, const TrialLength& length);

}  // namespace weft::detail
