#pragma once

#include <optional>
#include <vector>

#include "sim/measure/queue_watch.hpp"
#include "sim/measure/traffic_run.hpp"

namespace weft::detail {

/// A measured stretch of a run, in batches of one length that give confidence intervals.
struct Window {
  Tally total;
  std::vector<Tally> batches;
  Detail detail;
  std::vector<SourceQueue> queues;  ///< by terminal
  bool overloaded = false;
  double memories = 0;  ///< as QueueWatch gives it
  /// The variance of a batch's mean is taken as no less than these.
  double least_latency_variance = 0;
  double least_flits_variance = 0;

  /// Half-widths, if every batch has a figure.
  std::optional<double> latency_ci95() const;
  std::optional<double> flits_ci95() const;  ///< of those delivered in a cycle

  /// The greatest SourceQueue::wait.
  double longest_wait() const;
};

/// The mean latency of each batch; empty if some batch delivered nothing.
std::vector<double> latencies_of(const std::vector<Tally>& batches);

/// The flits delivered in a cycle of each batch; empty if some batch has no cycle.
std::vector<double> rates_of(const std::vector<Tally>& batches);

/// Runs that many more cycles.
Window measure_window(TrafficRun& traffic, std::uint64_t cycles);

/// Tells lasting overload from a spell of congestion, over windows that double in length.
class OverloadStreak {
 public:
  explicit OverloadStreak(const Workload& workload);

  void add(const Window& window);

  /// Two long windows in a row were overloaded.
  bool likely() const { return certain() || (windows_ >= 2 && last_was_long_); }
  /// Four were, however short.
  bool certain() const { return windows_ >= 4; }

 private:
  double burst_cycles_;
  int windows_ = 0;
  bool last_was_long_ = false;
};

}  // namespace weft::detail
