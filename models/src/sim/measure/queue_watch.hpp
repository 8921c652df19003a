#pragma once

#include <cstdint>
#include <vector>

#include "sim/measure/traffic_run.hpp"

namespace weft::detail {

/// How the backlog of one source, its packets that have not arrived, behaved in a window.
struct SourceQueue {
  bool overloaded = false;  ///< it grew by more than chance explains
  double wait = 0;          ///< the mean latency of its packets, or `least_wait` if that is more
  double least_wait = 0;    ///< the cycles in which the source makes its smallest backlog
};

/// Samples the backlog of every source at even intervals of a window. Sums over the whole network
/// would hide two sources that flood one link of a thousand.
class QueueWatch {
 public:
  static constexpr std::uint32_t kBatches = 16;
  static constexpr std::uint32_t kSamplesInBatch = 4;
  static constexpr std::uint32_t kSamples = kBatches * kSamplesInBatch;

  /// Starts a window.
  explicit QueueWatch(const TrafficRun& traffic);

  void sample();

  /// By terminal, after all the samples, from the sums of the same window.
  std::vector<SourceQueue> judge(const Tally& total, const std::vector<SourceTally>& sources) const;

  /// How many times the window outlasted the memory of the queues, which is the time in which a
  /// backlog forgets where it was. If only a few queues matter, a third of that is counted, since
  /// the rare long spells of one are not evened out by others.
  double memories() const;

 private:
  // In packets. All but `first` count from `first`.
  struct Series {
    double first = 0;
    double last = 0;
    double least = 0;
    double sum = 0;
    double squares = 0;
    double step_squares = 0;  // of the changes from one sample to the next
    double batch_start = 0;
    double batch_squares = 0;  // of the changes over a batch

    void add(double backlog, bool ends_batch);
    double growth_score(double arrivals) const;
  };

  const TrafficRun& traffic_;
  std::vector<Series> sources_;
  Series all_;
  std::uint32_t samples_ = 0;
};

}  // namespace weft::detail
