#include "sim/measure/measurement.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

constexpr std::uint64_t kBatches = QueueWatch::kBatches;
constexpr std::uint64_t kFirstWindow = 1024;
constexpr std::uint64_t kFewestPackets = 2000;
// Throughput is known this many times more closely than latency.
constexpr double kThroughputCloser = 5;
// Close to saturation latency hardly settles. A steady run ends once a window has this many packets
// at a precision of 1%, and in inverse proportion to its square at another.
constexpr double kMostPackets = 1U << 22;
// One that is not steady goes on until a link could have carried this many packets in a window,
// which is enough to prove that it is overloaded by 3%.
constexpr double kMostPacketsOnLink = 1U << 17;
constexpr std::uint64_t kMostCycles = 1U << 24;
// Windows before these are shorter than one batch of the last.
constexpr std::size_t kEarlierWindows = 4;
// As QueueWatch counts them.
constexpr double kFewestMemories = 27;

// Whether the window was much longer than the memory of the sources' queues. A batch must also
// outlast a packet, or a network that is still filling could look steady.
bool is_steady(const Window& window, double fewest_memories = kFewestMemories) {
  return !window.overloaded && window.total.packets_refused == 0 &&
         static_cast<double>(window.total.cycles) > 2.0 * kBatches * window.longest_wait() &&
         window.memories >= fewest_memories;
}

// A window can look steady because it happened to be calm, and then its figures are too low. So it
// must also outlast the memory that each earlier one showed.
bool confirms(const std::vector<Window>& earlier, std::uint64_t cycles) {
  return earlier.empty() ||
         (is_steady(earlier.back(), 0) && std::ranges::all_of(earlier, [&](const Window& window) {
            return window.memories * static_cast<double>(cycles) >=
                   kFewestMemories * static_cast<double>(window.total.cycles);
          }));
}

bool throughput_known(const Window& window, double precision) {
  return window.flits_ci95() <= precision / kThroughputCloser *
                                    static_cast<double>(window.total.flits_delivered) /
                                    static_cast<double>(window.total.cycles);
}

bool figures_known(const Window& window, double precision) {
  const std::optional<double> spread = window.latency_ci95();
  const Tally& total = window.total;
  return total.packets_delivered >= kFewestPackets && spread &&
         *spread <= precision * total.latency_mean() &&
         (total.packets_dropped == 0 || throughput_known(window, precision));
}

Window measure_to_the_end(TrafficRun& traffic, std::uint64_t most_cycles) {
  Window window;
  window.total = traffic.run(most_cycles);
  window.detail = traffic.take_detail();
  window.overloaded = window.total.packets_refused > 0 || window.total.cycles_paused > 0;
  return window;
}

// Finds where the warm-up ended: goes back from the last window, and adds each earlier one until
// one was not steady or differs. A run tends to stop when its batches happen to agree, which would
// make the interval too narrow, so their variance is taken as no less than the window before
// showed.
Window without_warm_up(Window last, const std::vector<Window>& earlier) {
  std::size_t joined = 2;
  for (auto window = earlier.rbegin(); window != earlier.rend() && is_steady(*window);
       ++window, joined *= 2) {
    std::vector<Tally> batches(kBatches / joined);
    for (std::size_t batch = 0; batch < kBatches; ++batch)
      batches[batch / joined] += window->batches[batch];
    batches.insert(batches.end(), last.batches.begin(), last.batches.end());
    const std::vector<double> latencies = latencies_of(batches);
    if (latencies.empty() || starts_differently(latencies, kBatches / joined)) break;
    if (const auto own = latencies_of(window->batches); joined == 2 && !own.empty()) {
      last.least_latency_variance = std::max(last.least_latency_variance, variance_of(own) / 2);
      last.least_flits_variance = variance_of(rates_of(window->batches)) / 2;
    }
    last.batches = std::move(batches);
    last.memories += window->memories;
    last.total += window->total;
    last.detail += window->detail;
  }
  return last;
}

bool is_long_enough(const Tally& window, bool steady, double precision) {
  return window.cycles >= kMostCycles ||
         (window.cycles > kFirstWindow &&
          static_cast<double>(window.packets_delivered) >=
              kMostPackets * std::pow(0.01 / precision, 2) &&
          (steady ||
           static_cast<double>(window.cycles) >= kMostPacketsOnLink * window.packet_flits()));
}

// Each window is twice as long as the last.
std::pair<Window, RunStatus> measure_until_settled(TrafficRun& traffic, const Workload& workload,
                                                   double precision) {
  std::vector<Window> earlier;
  OverloadStreak overload(workload);
  for (std::uint64_t cycles = kFirstWindow;; cycles *= 2) {
    Window window = measure_window(traffic, cycles);
    if (traffic.deadlocked()) return {std::move(window), RunStatus::deadlocked};
    overload.add(window);
    const bool steady = is_steady(window) && confirms(earlier, cycles);
    const bool long_enough = is_long_enough(window.total, steady, precision);
    if (overload.certain() || (overload.likely() && throughput_known(window, precision)) ||
        (window.overloaded && long_enough)) {
      return {std::move(window), RunStatus::saturated};
    }
    if (steady && figures_known(window, precision))
      return {without_warm_up(std::move(window), earlier), RunStatus::converged};
    if (long_enough) {
      Window whole = without_warm_up(std::move(window), earlier);
      const bool known = steady && figures_known(whole, precision);
      return {std::move(whole), known ? RunStatus::converged : RunStatus::unsettled};
    }
    if (earlier.size() == kEarlierWindows) earlier.erase(earlier.begin());
    earlier.push_back(std::move(window));
  }
}

}  // namespace

std::pair<Window, RunStatus> measure(TrafficRun& traffic, const Workload& workload,
                                     double precision) {
  const bool settles = !workload.cycles && !traffic.finite();
  traffic.run(workload.collective ? 0 : workload.warmup.value_or(settles ? kFirstWindow : 0));
  traffic.take_detail();
  if (settles) return measure_until_settled(traffic, workload, precision);
  Window window = traffic.finite()
                      ? measure_to_the_end(traffic, workload.collective || !workload.cycles
                                                        ? TrafficSource::kNever
                                                        : *workload.cycles)
                      : measure_window(traffic, *workload.cycles);
  return {std::move(window), traffic.deadlocked() ? RunStatus::deadlocked : RunStatus::completed};
}

}  // namespace weft::detail
