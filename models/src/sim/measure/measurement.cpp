#include "sim/measure/measurement.hpp"

#include <cmath>

namespace weft::detail {
namespace {

constexpr std::uint64_t kBatches = 16;
constexpr std::uint64_t kFirstWindow = 1024;
constexpr std::uint64_t kFewestPackets = 2000;
// Throughput is known this many times more closely than latency.
constexpr double kThroughputCloser = 5;
// Close to saturation latency hardly settles, so a run ends once a window has this many packets at
// a precision of 1%, and in inverse proportion to its square at another.
constexpr double kMostPackets = 1U << 22;
constexpr std::uint64_t kMostCycles = 1U << 24;
// Windows before these are shorter than one batch of the last.
constexpr std::size_t kEarlierWindows = 4;

// Empty if some batch delivered nothing.
std::vector<double> latencies_of(const std::vector<Tally>& batches) {
  std::vector<double> means;
  for (const Tally& batch : batches) {
    if (batch.packets_delivered == 0) return {};
    means.push_back(batch.latency_mean());
  }
  return means;
}

// Flits delivered in a cycle; empty if some batch has no cycle.
std::vector<double> rates_of(const std::vector<Tally>& batches) {
  std::vector<double> rates;
  for (const Tally& batch : batches) {
    if (batch.cycles == 0) return {};
    rates.push_back(static_cast<double>(batch.flits_delivered) / static_cast<double>(batch.cycles));
  }
  return rates;
}

// Batches in which more flits came than went are as common as others, unless queues grow.
bool is_overloaded(const Window& window) {
  const auto left = [](const Tally& tally) { return tally.flits_delivered + tally.flits_dropped; };
  const std::uint64_t growing =
      std::count_if(window.batches.begin(), window.batches.end(),
                    [&](const Tally& batch) { return batch.flits_offered > left(batch); });
  const Tally& total = window.total;
  return total.packets_refused > 0 ||
         (growing + 1 >= kBatches &&
          static_cast<double>(left(total)) < 0.998 * static_cast<double>(total.flits_offered));
}

bool throughput_known(const Window& window, double precision) {
  return window.flits_ci95() <= precision / kThroughputCloser *
                                    static_cast<double>(window.total.flits_delivered) /
                                    static_cast<double>(window.total.cycles);
}

// A batch must outlast a packet, or a network that is still filling could look steady.
bool latency_known(const Window& window, double precision) {
  const std::optional<double> spread = window.latency_ci95();
  const Tally& total = window.total;
  return total.packets_delivered >= kFewestPackets && spread &&
         static_cast<double>(total.cycles) > 2.0 * kBatches * total.latency_mean() &&
         *spread <= precision * total.latency_mean();
}

Window measure_in_batches(TrafficRun& traffic, std::uint64_t cycles) {
  Window window;
  for (std::uint64_t batch = 1; batch <= kBatches; ++batch)
    window.total +=
        window.batches.emplace_back(traffic.run(cycles * batch / kBatches - window.total.cycles));
  window.detail = traffic.take_detail();
  window.overloaded = is_overloaded(window);
  return window;
}

Window measure_to_the_end(TrafficRun& traffic, std::uint64_t most_cycles) {
  Window window;
  window.total = traffic.run(most_cycles);
  window.detail = traffic.take_detail();
  window.overloaded = window.total.packets_refused > 0 || window.total.cycles_paused > 0;
  return window;
}

// Finds where the warm-up ended: goes back from the last window, and adds each earlier one until
// one differs. A run tends to stop when its batches happen to agree, which would make the interval
// too narrow, so their variance is taken as no less than the window before showed.
Window without_warm_up(Window last, const std::vector<Window>& earlier) {
  std::size_t joined = 2;
  for (auto window = earlier.rbegin(); window != earlier.rend() && !window->overloaded;
       ++window, joined *= 2) {
    std::vector<Tally> batches(kBatches / joined);
    for (std::size_t batch = 0; batch < kBatches; ++batch)
      batches[batch / joined] += window->batches[batch];
    batches.insert(batches.end(), last.batches.begin(), last.batches.end());
    const std::vector<double> latencies = latencies_of(batches);
    if (latencies.empty() || starts_differently(latencies, kBatches / joined)) break;
    if (const auto own = latencies_of(window->batches); joined == 2 && !own.empty()) {
      last.least_latency_variance = variance_of(own) / 2;
      last.least_flits_variance = variance_of(rates_of(window->batches)) / 2;
    }
    last.batches = std::move(batches);
    last.total += window->total;
    last.detail += window->detail;
  }
  return last;
}

// Each window is twice as long as the last.
std::pair<Window, RunStatus> measure_until_settled(TrafficRun& traffic, double precision) {
  const auto most_packets =
      static_cast<std::uint64_t>(kMostPackets * std::pow(0.01 / precision, 2));
  std::vector<Window> earlier;
  int overloaded_in_a_row = 0;
  for (std::uint64_t cycles = kFirstWindow;; cycles *= 2) {
    Window window = measure_in_batches(traffic, cycles);
    overloaded_in_a_row =
        window.overloaded && window.total.packets_delivered > 0 ? overloaded_in_a_row + 1 : 0;
    const bool long_enough =
        (window.total.packets_delivered >= most_packets && cycles > kFirstWindow) ||
        cycles >= kMostCycles;
    const bool drops = window.total.packets_dropped > 0;
    if (traffic.deadlocked()) return {std::move(window), RunStatus::deadlocked};
    if ((overloaded_in_a_row >= 2 &&
         (throughput_known(window, precision) || overloaded_in_a_row >= 4)) ||
        (window.overloaded && long_enough)) {
      return {std::move(window), RunStatus::saturated};
    }
    if (!window.overloaded && latency_known(window, precision) &&
        (!drops || throughput_known(window, precision)))
      return {without_warm_up(std::move(window), earlier), RunStatus::converged};
    if (long_enough) return {without_warm_up(std::move(window), earlier), RunStatus::completed};
    if (earlier.size() == kEarlierWindows) earlier.erase(earlier.begin());
    earlier.push_back(std::move(window));
  }
}

}  // namespace

std::optional<double> Window::latency_ci95() const {
  const std::vector<double> latencies = latencies_of(batches);
  if (latencies.empty()) return std::nullopt;
  return confidence_half_width(latencies, least_latency_variance);
}

std::optional<double> Window::flits_ci95() const {
  const std::vector<double> rates = rates_of(batches);
  if (rates.empty()) return std::nullopt;
  return confidence_half_width(rates, least_flits_variance);
}

std::pair<Window, RunStatus> measure(TrafficRun& traffic, const Workload& workload,
                                     double precision) {
  const bool settles = !workload.cycles && !traffic.finite();
  traffic.run(workload.collective ? 0 : workload.warmup.value_or(settles ? kFirstWindow : 0));
  traffic.take_detail();
  if (settles) return measure_until_settled(traffic, precision);
  Window window = traffic.finite()
                      ? measure_to_the_end(traffic, workload.collective || !workload.cycles
                                                        ? TrafficSource::kNever
                                                        : *workload.cycles)
                      : measure_in_batches(traffic, *workload.cycles);
  return {std::move(window), traffic.deadlocked() ? RunStatus::deadlocked : RunStatus::completed};
}

}  // namespace weft::detail
