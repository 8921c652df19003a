#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <weft/analysis/deadlock.hpp>
#include <weft/analysis/settings.hpp>
#include <weft/base/error.hpp>
#include <weft/sim/fast_backend.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/sim/traffic_run.hpp>

namespace weft {
namespace {

constexpr std::uint64_t kBatches = 16;
constexpr std::uint64_t kFirstWindow = 1024;
constexpr std::uint64_t kFewestPackets = 2000;
constexpr double kLatencyTolerance = 0.01;
constexpr double kThroughputTolerance = 0.002;
// Close to saturation latency hardly settles, so a run ends once a window has this many packets.
constexpr std::uint64_t kMostPackets = 1U << 22;
constexpr std::uint64_t kMostCycles = 1U << 24;

// A measured stretch of a run, in batches that give confidence intervals.
struct Window {
  Tally total;
  std::vector<double> latencies;
  std::vector<double> throughputs;
  std::uint64_t growing_batches = 0;

  // Batches in which more flits came than went are as common as others, unless queues grow.
  bool overloaded() const {
    const auto left = static_cast<double>(total.flits_delivered + total.flits_dropped);
    return total.packets_refused > 0 || (growing_batches + 1 >= kBatches &&
                                         left < 0.998 * static_cast<double>(total.flits_offered));
  }

  // A network that is still filling also takes in more than it gives.
  bool outlasts_latency(double times) const {
    return total.packets_delivered > 0 &&
           static_cast<double>(total.cycles) > times * total.latency_mean();
  }

  bool throughput_known() const {
    const double mean =
        static_cast<double>(total.flits_delivered) / static_cast<double>(total.cycles);
    return confidence_half_width(throughputs) <= kThroughputTolerance * mean;
  }

  bool latency_known() const {
    return total.packets_delivered >= kFewestPackets && latencies.size() == kBatches &&
           outlasts_latency(2.0 * kBatches) &&
           confidence_half_width(latencies) <= kLatencyTolerance * total.latency_mean();
  }
};

class Measurement {
 public:
  Measurement(TrafficRun& traffic, const SimOptions& options, std::uint32_t terminals)
      : traffic_(traffic), options_(options), stride_(std::max(1U, (1U << 18) / terminals)) {}

  Tally run(std::uint64_t cycles) {
    Tally tally;
    while (tally.cycles < cycles && !traffic_.deadlocked()) {
      tally += traffic_.run(std::min(stride_, cycles - tally.cycles));
      if (options_.progress) options_.progress(traffic_.cycle());
    }
    return tally;
  }

  Window measure(std::uint64_t cycles) {
    traffic_.restart_histogram();
    Window window;
    for (std::uint64_t batch = 1; batch <= kBatches; ++batch) {
      const Tally tally = run(cycles * batch / kBatches - window.total.cycles);
      window.total += tally;
      if (tally.packets_delivered > 0) window.latencies.push_back(tally.latency_mean());
      window.throughputs.push_back(static_cast<double>(tally.flits_delivered) /
                                   static_cast<double>(tally.cycles));
      if (tally.flits_offered > tally.flits_delivered + tally.flits_dropped)
        ++window.growing_batches;
    }
    return window;
  }

  // Each window is twice as long as the last, which becomes part of its warm-up.
  std::pair<Window, RunStatus> measure_until_settled() {
    int overloaded_in_a_row = 0;
    for (std::uint64_t cycles = kFirstWindow;; cycles *= 2) {
      Window window = measure(cycles);
      overloaded_in_a_row =
          window.overloaded() && window.total.packets_delivered > 0 ? overloaded_in_a_row + 1 : 0;
      const bool long_enough =
          (window.total.packets_delivered >= kMostPackets && cycles > kFirstWindow) ||
          cycles >= kMostCycles;
      const bool drops = window.total.packets_dropped > 0;
      if (traffic_.deadlocked()) return {window, RunStatus::deadlocked};
      if (overloaded_in_a_row >= 2 &&
          (window.throughput_known() || overloaded_in_a_row >= 4 || long_enough)) {
        return {window, RunStatus::saturated};
      }
      if (!window.overloaded() && window.latency_known() && (!drops || window.throughput_known())) {
        return {window, RunStatus::converged};
      }
      if (long_enough)
        return {window, window.overloaded() ? RunStatus::saturated : RunStatus::completed};
    }
  }

 private:
  TrafficRun& traffic_;
  const SimOptions& options_;
  std::uint64_t stride_;
};

SimResult summarise(const Window& window, const TrafficRun& traffic, std::uint32_t terminals) {
  const Tally& total = window.total;
  const double node_cycles =
      static_cast<double>(std::max<std::uint64_t>(total.cycles, 1)) * terminals;
  SimResult result;
  result.warmup = traffic.cycle() - total.cycles;
  result.cycles = total.cycles;
  result.offered = static_cast<double>(total.flits_offered) / node_cycles;
  result.accepted = static_cast<double>(total.flits_delivered) / node_cycles;
  result.overloaded = window.overloaded();
  if (total.packets_delivered > 0) {
    result.latency_mean = total.latency_mean();
    result.latency_p99 = traffic.latencies().quantile(0.99);
    result.hops_mean =
        static_cast<double>(total.hops) / static_cast<double>(total.packets_delivered);
  }
  if (window.latencies.size() == kBatches)
    result.latency_ci95 = confidence_half_width(window.latencies);
  result.packets_delivered = total.packets_delivered;
  result.packets_dropped = total.packets_dropped;
  result.packets_refused = total.packets_refused;
  result.digest = traffic.digest();
  return result;
}

Settings settings_for_traffic(const Fabric& fabric, const Pattern& pattern) {
  const auto settings = pattern.permutation() != nullptr
                            ? settings_for(fabric, *pattern.permutation())
                            : std::nullopt;
  if (!settings) {
    throw OptionError(
        "traffic",
        "switches that a control word sets can only carry a permutation that passes at once, "
        "such as bit-complement or identity; 'weft route --permutation' shows which do");
  }
  return *settings;
}

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace

std::string_view to_string(RunStatus status) {
  constexpr std::array<std::string_view, 4> kNames{"completed", "converged", "saturated",
                                                   "deadlocked"};
  return kNames[raw(status)];
}

SimResult simulate(const Fabric& fabric, const Workload& workload, Backend& backend,
                   const SimOptions& options) {
  if (workload.load == 0.0 && !workload.cycles) {
    throw OptionError(
        "load", "a run with no traffic never converges; use a load above 0, or give --cycles");
  }
  require_safe(fabric);
  const auto pattern = options.pattern
                           ? options.pattern
                           : make_pattern(workload.traffic, fabric.topology(), workload.seed);
  if (!fabric.self_routing()) backend.set_switches(settings_for_traffic(fabric, *pattern));
  TrafficRun traffic(fabric, Injector(fabric, workload, pattern), backend);
  Measurement measurement(traffic, options, fabric.terminals());

  const double start = thread_seconds();
  measurement.run(workload.warmup.value_or(workload.cycles ? 0 : kFirstWindow));
  const auto [window, status] =
      workload.cycles ? std::pair(measurement.measure(*workload.cycles), RunStatus::completed)
                      : measurement.measure_until_settled();
  SimResult result = summarise(window, traffic, fabric.nodes());
  result.unreachable_pairs = count_unreachable_pairs(fabric);
  result.waits = traffic.waits();
  result.status = traffic.deadlocked() ? RunStatus::deadlocked : status;
  result.seconds = thread_seconds() - start;
  return result;
}

SimResult simulate(const Fabric& fabric, const Workload& workload, const SimOptions& options) {
  const auto backend = make_fast_backend(
      fabric, {workload.packet_flits.value_or(Workload::kDefaultPacketFlits), {}});
  return simulate(fabric, workload, *backend, options);
}

}  // namespace weft
