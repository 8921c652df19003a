#include <algorithm>
#include <array>
#include <ctime>
#include <weft/analysis/deadlock.hpp>
#include <weft/base/error.hpp>
#include <weft/sim/fast_backend.hpp>
#include <weft/sim/simulation.hpp>

#include "analysis/multistage/settings.hpp"
#include "sim/measure/measurement.hpp"
#include "traffic/collective.hpp"
#include "traffic/collective_schedule.hpp"
#include "traffic/injector.hpp"
#include "traffic/request_reply.hpp"

namespace weft {

using namespace detail;

namespace {

constexpr std::uint64_t kMostHistogramBins = 64;

double ratio(std::uint64_t sum, std::uint64_t count) {
  return static_cast<double>(sum) / static_cast<double>(std::max<std::uint64_t>(count, 1));
}

void add_latencies(const Window& window, SimResult& result) {
  const Tally& total = window.total;
  const Histogram& latencies = window.detail.latencies;
  const std::uint64_t least = latencies.quantile(0);
  const std::uint64_t greatest = latencies.quantile(1);
  const std::uint64_t width = (greatest - least) / kMostHistogramBins + 1;
  result.latency_mean = total.latency_mean();
  result.latency_ci95 = window.latency_ci95();
  result.latency_min = least;
  result.latency_p50 = latencies.quantile(0.5);
  result.latency_p90 = latencies.quantile(0.9);
  result.latency_p99 = latencies.quantile(0.99);
  result.latency_p999 = latencies.quantile(0.999);
  result.latency_max = greatest;
  result.latency_histogram = {least, width, latencies.in_bins_of(width)};
  result.hops_mean = ratio(total.hops, total.packets_delivered);

  const double serialisation = ratio(total.flits_delivered, total.packets_delivered) - 1;
  const double rest = total.latency_mean() - serialisation;
  const double hops =
      std::min(rest, total.idle_latency / static_cast<double>(total.packets_delivered));
  result.latency_split = {rest - hops, hops, serialisation};
}

// A node's terminals, one for each class, count together.
std::optional<Fairness> fairness_of(const Window& window, std::uint32_t classes) {
  std::vector<SourceTally> nodes(window.detail.sources.size() / classes);
  for (std::size_t terminal = 0; terminal < window.detail.sources.size(); ++terminal)
    nodes[terminal / classes] += window.detail.sources[terminal];
  Fairness fairness;
  std::vector<double> shares;
  for (std::uint32_t node = 0; node < nodes.size(); ++node) {
    const SourceTally& tally = nodes[node];
    if (tally.flits_offered == 0) continue;
    const double accepted = ratio(tally.flits_delivered, window.total.cycles);
    const double latency = ratio(tally.latency, tally.packets_delivered);
    fairness.accepted_min = shares.empty() ? accepted : std::min(fairness.accepted_min, accepted);
    fairness.accepted_max = std::max(fairness.accepted_max, accepted);
    if (shares.empty() || latency > fairness.slowest_latency)
      std::tie(fairness.slowest, fairness.slowest_latency) = std::pair(Node{node}, latency);
    shares.push_back(ratio(tally.flits_delivered, tally.flits_offered));
  }
  if (shares.empty()) return std::nullopt;
  fairness.index = fairness_index(shares);
  return fairness;
}

SimResult summarise(const Fabric& fabric, const Window& window, const TrafficRun& traffic) {
  const Tally& total = window.total;
  SimResult result;
  result.warmup = traffic.cycle() - total.cycles;
  result.cycles = total.cycles;
  result.offered = ratio(total.flits_offered, total.cycles) / fabric.nodes();
  result.accepted = ratio(total.flits_delivered, total.cycles) / fabric.nodes();
  if (const auto spread = window.flits_ci95()) result.accepted_ci95 = *spread / fabric.nodes();
  result.overloaded = window.overloaded;
  if (total.packets_delivered > 0) add_latencies(window, result);
  result.fairness = fairness_of(window, fabric.hardware().classes);
  if (total.round_trips > 0)
    result.round_trip_mean = total.round_trip_cycles / static_cast<double>(total.round_trips);
  result.packets_delivered = total.packets_delivered;
  result.packets_dropped = total.packets_dropped;
  result.packets_refused = total.packets_refused;
  result.unreachable_pairs = count_unreachable_pairs(fabric);
  result.waits = traffic.waits();
  result.digest = traffic.digest();
  for (const std::uint64_t flits : window.detail.link_flits)
    result.link_use.push_back(ratio(flits, total.cycles));
  result.journey = traffic.journey();
  return result;
}

CollectiveResult collective_result(const Fabric& fabric, const Workload& workload,
                                   std::uint64_t cycles) {
  const CollectiveBound bound = collective_bound(fabric, workload);
  return {std::string(to_string(*workload.collective)),
          std::string(to_string(algorithm_of(workload))),
          bound.nodes,
          cycles - 1,
          bound.cycles,
          bound.cause};
}

std::shared_ptr<const Pattern> pattern_of(const Fabric& fabric, const Workload& workload,
                                          const SimOptions& options) {
  return options.pattern ? options.pattern : make_pattern(workload, fabric.topology());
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

std::unique_ptr<TrafficSource> make_source(const Fabric& fabric, const Workload& workload,
                                           const SimOptions& options) {
  workload.check();
  require_range("precision", options.precision, 0.001, 0.5);
  if (workload.trace) return workload.trace->open(fabric, workload);
  if (workload.collective) return make_collective(fabric, workload);
  if (workload.load == 0.0 && !workload.cycles) {
    throw OptionError(
        "load", "a run with no traffic never converges; use a load above 0, or give --cycles");
  }
  const auto pattern = pattern_of(fabric, workload, options);
  if (!workload.reply_flits.empty()) return make_request_reply(fabric, workload, pattern);
  return std::make_unique<Injector>(fabric, workload, pattern);
}

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

SimResult run(const Fabric& fabric, const Workload& workload, TrafficSource& source,
              Backend& backend, const SimOptions& options, std::uint32_t max_flits) {
  TrafficRun traffic(fabric, source, backend, options, max_flits);
  if (!fabric.self_routing())
    traffic.set_switches(settings_for_traffic(fabric, *pattern_of(fabric, workload, options)));
  const double start = thread_seconds();
  const auto [window, status] = measure(traffic, workload, options.precision);
  SimResult result = summarise(fabric, window, traffic);
  result.seconds = thread_seconds() - start;
  result.status = status;
  if (options.stalls) result.stalls = window.detail.stalls;
  if (workload.collective && status == RunStatus::completed)
    result.collective = collective_result(fabric, workload, result.cycles);
  return result;
}

}  // namespace

Stalls& Stalls::operator+=(const Stalls& other) {
  source += other.source;
  head_delay += other.head_delay;
  vc += other.vc;
  credit += other.credit;
  arbitration += other.arbitration;
  return *this;
}

std::string_view to_string(RunStatus status) {
  constexpr std::array<std::string_view, 4> kNames{"completed", "converged", "saturated",
                                                   "deadlocked"};
  return kNames[raw(status)];
}

SimResult simulate(const SafeFabric& fabric, const Workload& workload, Backend& backend,
                   const SimOptions& options) {
  return run(fabric, workload, *make_source(fabric, workload, options), backend, options,
             Packet::kMaxFlits);
}

// Routers run faster if packets are short. A trace that does not tell is taken to have short ones,
// and starts again if it has not.
SimResult simulate(const SafeFabric& fabric, const Workload& workload, const SimOptions& options) {
  auto source = make_source(fabric, workload, options);
  const auto run_for = [&](std::uint32_t max_flits) {
    const auto backend =
        make_fast_backend(fabric, {max_flits, options.vector_unit, options.threads});
    return run(fabric, workload, *source, *backend, options, max_flits);
  };
  if (const std::uint32_t longest = source->traits().longest_packet; longest != 0)
    return run_for(longest);
  if (fabric.has_routers() && workload.trace->can_reopen() && !options.on_offer) {
    try {
      return run_for(FastOptions().max_packet_flits);
    } catch (const PacketTooLong&) {
      source = make_source(fabric, workload, options);
    }
  }
  return run_for(Packet::kMaxFlits);
}

}  // namespace weft
