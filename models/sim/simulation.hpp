#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <weft/fabric/fabric.hpp>
#include <weft/sim/backend.hpp>
#include <weft/traffic/pattern.hpp>
#include <weft/traffic/workload.hpp>

namespace weft {

enum class RunStatus {
  completed,  ///< it ran the cycles that were asked for
  converged,
  saturated,
  deadlocked,
};

std::string_view to_string(RunStatus status);

/// Figures cover the measured cycles, except the digest, which covers the warm-up too.
struct SimResult {
  RunStatus status = RunStatus::completed;
  std::uint64_t warmup = 0;
  std::uint64_t cycles = 0;
  double offered = 0;  ///< flits a node a cycle
  double accepted = 0;
  bool overloaded = false;  ///< source queues grow, so latency depends on the length of the run
  std::optional<double> latency_mean;  ///< empty if nothing was delivered
  std::optional<double> latency_ci95;  ///< half-width
  std::optional<std::uint64_t> latency_p99;
  std::optional<double> hops_mean;
  std::uint64_t packets_delivered = 0;
  std::uint64_t packets_dropped = 0;    ///< by switches that drop the loser of a conflict
  std::uint64_t packets_refused = 0;    ///< by sources whose backlog was full
  std::uint64_t unreachable_pairs = 0;  ///< which failures cut off, and which get no traffic
  std::vector<std::string> waits;       ///< who waits for whom in a deadlock
  std::uint64_t digest = 0;
  double seconds = 0;  ///< of processor time, warm-up included
};

struct SimOptions {
  /// Replaces the pattern that the workload names.
  std::shared_ptr<const Pattern> pattern;
  /// Called now and then with the cycles run so far.
  std::function<void(std::uint64_t)> progress;
};

/// Runs the workload on a back end that was made for this fabric and has not run yet.
SimResult simulate(const Fabric& fabric, const Workload& workload, Backend& backend,
                   const SimOptions& options = {});

/// The same on the fast back end.
SimResult simulate(const Fabric& fabric, const Workload& workload, const SimOptions& options = {});

}  // namespace weft
