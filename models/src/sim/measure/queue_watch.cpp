#include "sim/measure/queue_watch.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace weft::detail {
namespace {

// The chance that some source of a network that just keeps up is taken for overloaded in a window.
constexpr double kFalseAlarms = 1e-3;
// Once overload is certain, a source with this score has a part in it.
constexpr double kScoreToName = 2;
// Queues that start empty and just keep up have a mean score of 0.8.
constexpr double kMeanScoreOfOverload = 1.2;
constexpr double kScoreOfAll = 5;

}  // namespace

void QueueWatch::Series::add(double backlog, bool ends_batch) {
  const double level = backlog - first;
  step_squares += (level - last) * (level - last);
  last = level;
  least = std::min(least, level);
  sum += level;
  squares += level * level;
  if (!ends_batch) return;
  batch_squares += (level - batch_start) * (level - batch_start);
  batch_start = level;
}

// The growth in standard deviations of a random walk without drift, which is the most that a queue
// can do that is not overloaded. Such a walk varies as the batches did, and no less than arrivals
// by chance would make it.
double QueueWatch::Series::growth_score(double arrivals) const {
  const double variance = (batch_squares - last * last / kBatches) * kBatches / (kBatches - 1);
  return last / std::sqrt(std::max({variance, arrivals, 1.0}));
}

QueueWatch::QueueWatch(const TrafficRun& traffic)
    : traffic_(traffic), sources_(traffic.terminals()) {
  for (std::uint32_t terminal = 0; terminal < sources_.size(); ++terminal)
    all_.first += sources_[terminal].first = static_cast<double>(traffic.backlog(terminal));
}

void QueueWatch::sample() {
  const bool ends_batch = ++samples_ % kSamplesInBatch == 0;
  std::uint64_t all = 0;
  for (std::uint32_t terminal = 0; terminal < sources_.size(); ++terminal) {
    const std::uint64_t backlog = traffic_.backlog(terminal);
    sources_[terminal].add(static_cast<double>(backlog), ends_batch);
    all += backlog;
  }
  all_.add(static_cast<double>(all), ends_batch);
}

// Von Neumann's ratio of steps to spread is 1 less the correlation of one sample with the next. A
// queue counts by its part in the error of the mean, which is its spread times its memory.
double QueueWatch::memories() const {
  // The packets on their way vary by one or two as well, but quickly.
  constexpr double kLargeVariance = 4;
  constexpr double kSlowRatio = 0.35;
  constexpr double kFewQueues = 8;
  double weights = 0;
  double weight_squares = 0;
  double correlations = 0;
  for (const Series& series : sources_) {
    const double spread = series.squares - series.sum * series.sum / (kSamples + 1);
    if (spread <= kSamples) continue;
    const double ratio = std::min(1.0, series.step_squares / (2 * spread));
    if (spread <= kLargeVariance * kSamples && ratio > kSlowRatio) continue;
    const double weight = spread * (1 - ratio) / ratio;
    weights += weight;
    weight_squares += weight * weight;
    correlations += weight * (1 - ratio);
  }
  if (weights == 0) return std::numeric_limits<double>::infinity();
  const double queues = weights * weights / weight_squares;
  return -std::log(correlations / weights) * kSamples /
         (1 + 2 * std::min(1.0, kFewQueues / queues));
}

std::vector<SourceQueue> QueueWatch::judge(const Tally& total,
                                           const std::vector<SourceTally>& sources) const {
  std::vector<SourceQueue> queues(sources.size());
  std::vector<double> scores(sources.size());
  double active = 0;
  double all_arrivals = 0;
  double all_scores = 0;
  for (std::size_t terminal = 0; terminal < sources.size(); ++terminal) {
    const Series& series = sources_[terminal];
    const SourceTally& tally = sources[terminal];
    const auto delivered = static_cast<double>(tally.packets_delivered);
    const double arrivals = std::max(
        delivered + series.last, static_cast<double>(tally.flits_offered) / total.packet_flits());
    SourceQueue& queue = queues[terminal];
    queue.least_wait =
        (series.first + series.least) * static_cast<double>(total.cycles) / std::max(arrivals, 1.0);
    queue.wait =
        std::max(queue.least_wait, static_cast<double>(tally.latency) / std::max(delivered, 1.0));
    all_scores += scores[terminal] = series.growth_score(arrivals);
    all_arrivals += arrivals;
    active += arrivals > 0 ? 1 : 0;
  }

  // An overload that many sources share evenly shows in their sum before it shows in any of them.
  const bool in_all =
      all_scores > kMeanScoreOfOverload * active && all_.growth_score(all_arrivals) > kScoreOfAll;
  const bool in_one = *std::max_element(scores.begin(), scores.end()) >
                      std::sqrt(2 * std::log(std::max(active, 1.0) / kFalseAlarms));
  if (!in_all && !in_one) return queues;
  for (std::size_t terminal = 0; terminal < sources.size(); ++terminal)
    queues[terminal].overloaded = scores[terminal] > (in_one ? kScoreToName : kMeanScoreOfOverload);
  return queues;
}

}  // namespace weft::detail
