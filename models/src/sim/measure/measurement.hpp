#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "sim/measure/traffic_run.hpp"

namespace weft::detail {

/// A measured stretch of a run, in batches of one length that give confidence intervals.
struct Window {
  Tally total;
  std::vector<Tally> batches;
  Detail detail;
  bool overloaded = false;
  // Of a batch.
  double least_latency_variance = 0;
  double least_flits_variance = 0;

  /// Half-widths, if every batch has a figure.
  std::optional<double> latency_ci95() const;
  std::optional<double> flits_ci95() const;  ///< of those delivered in a cycle
};

/// Warms up, and then measures as long as the workload asks, or until the traffic ends, or until
/// the figures have settled to the precision of SimOptions.
std::pair<Window, RunStatus> measure(TrafficRun& traffic, const Workload& workload,
                                     double precision);

}  // namespace weft::detail
