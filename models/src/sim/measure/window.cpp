#include "sim/measure/window.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

// In idle latencies. Queues grow in any network that is still filling.
constexpr double kShortestToJudge = 8;
constexpr double kLongWindow = 256;
// A queue may well grow for as long as a burst lasts.
constexpr double kBurstsToJudge = 16;

bool lasts(const Tally& total, double idle_latencies) {
  return total.packets_delivered > 0 &&
         static_cast<double>(total.cycles) >=
             idle_latencies * (total.idle_latency / static_cast<double>(total.packets_delivered) +
                               total.packet_flits());
}

// Batches that are not much longer than a queue's memory vary less than their mean does. The
// slices of the batches show that memory.
double batch_latency_variance(const std::vector<Tally>& slices, const Tally& total) {
  if (total.packets_delivered == 0) return 0;
  const double packets_in_slice =
      static_cast<double>(total.packets_delivered) / static_cast<double>(slices.size());
  std::vector<double> deviations;
  deviations.reserve(slices.size());
  for (const Tally& slice : slices) {
    deviations.push_back(
        (slice.latency - total.latency_mean() * static_cast<double>(slice.packets_delivered)) /
        packets_in_slice);
  }
  return long_run_variance(deviations) / QueueWatch::kSamplesInBatch;
}

}  // namespace

std::vector<double> latencies_of(const std::vector<Tally>& batches) {
  std::vector<double> means;
  for (const Tally& batch : batches) {
    if (batch.packets_delivered == 0) return {};
    means.push_back(batch.latency_mean());
  }
  return means;
}

std::vector<double> rates_of(const std::vector<Tally>& batches) {
  std::vector<double> rates;
  for (const Tally& batch : batches) {
    if (batch.cycles == 0) return {};
    rates.push_back(static_cast<double>(batch.flits_delivered) / static_cast<double>(batch.cycles));
  }
  return rates;
}

std::optional<double> Window::latency_ci95() const {
  const std::vector<double> latencies = latencies_of(batches);
  if (latencies.empty()) return std::nullopt;
  // Most of a queue's mean comes from rare long spells. A window that has seen few of them is too
  // low both in its mean and in its variance, which Student's t does not allow for.
  constexpr double kSkew = 10;
  return confidence_half_width(latencies, least_latency_variance) *
         (1 + kSkew / std::max(memories, kSkew));
}

std::optional<double> Window::flits_ci95() const {
  const std::vector<double> rates = rates_of(batches);
  if (rates.empty()) return std::nullopt;
  return confidence_half_width(rates, least_flits_variance);
}

double Window::longest_wait() const {
  return std::ranges::max(queues, {}, &SourceQueue::wait).wait;
}

Window measure_window(TrafficRun& traffic, std::uint64_t cycles) {
  Window window;
  window.batches.resize(QueueWatch::kBatches);
  QueueWatch watch(traffic);
  std::vector<Tally> slices;
  for (std::uint64_t slice = 0; slice < QueueWatch::kSamples; ++slice) {
    slices.push_back(
        traffic.run(cycles * (slice + 1) / QueueWatch::kSamples - window.total.cycles));
    window.total += slices.back();
    window.batches[slice / QueueWatch::kSamplesInBatch] += slices.back();
    watch.sample();
  }
  window.detail = traffic.take_detail();
  window.least_latency_variance = batch_latency_variance(slices, window.total);
  window.memories = watch.memories();
  window.queues = watch.judge(window.total, window.detail.sources);

  // Where the traffic holds packets back itself, backlogs stop growing, and the longest tell.
  const bool held_back = window.total.packets_held_back > 0;
  const bool filled = lasts(window.total, kShortestToJudge);
  const double longest_wait = window.longest_wait();
  for (SourceQueue& queue : window.queues) {
    queue.overloaded = (queue.overloaded && filled) || (held_back && queue.wait > longest_wait / 2);
    window.overloaded |= queue.overloaded;
  }
  return window;
}

OverloadStreak::OverloadStreak(const Workload& workload)
    : burst_cycles_(workload.bursty() && workload.burst_beta > 0 ? 1 / *workload.burst_beta : 0) {}

void OverloadStreak::add(const Window& window) {
  const bool counts = window.overloaded &&
                      static_cast<double>(window.total.cycles) >= kBurstsToJudge * burst_cycles_;
  windows_ = counts ? windows_ + 1 : 0;
  last_was_long_ = lasts(window.total, kLongWindow);
}

}  // namespace weft::detail
