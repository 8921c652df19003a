#include "sweep/saturation.hpp"

#include <algorithm>
#include <weft/sim/simulation.hpp>

#include "formats/description/description_runs.hpp"

namespace weft::detail {
namespace {

constexpr double kResolution = 0.01;
constexpr int kMostSteps = 20;
constexpr double kIdleShare = 0.02;  // of the bound
// A run sees about this many flits, so that chance moves what it accepts by much less than kSlack.
constexpr double kFlitsInRun = 400'000;
constexpr double kSlack = 0.005;
constexpr double kLatenciesInRun = 40;
// Sources that wait for replies offer less, and never overload.
constexpr double kThrottled = 0.9;

}  // namespace

std::optional<double> load_bound(const Description& description) {
  const Hardware& hardware = description.hardware;
  if (hardware.on_conflict == OnConflict::drop || hardware.control != Control::self) {
    return std::nullopt;
  }
  const LinkLoads loads = analytic_loads(description).second;
  if (!loads.exact) return std::nullopt;
  return 1 / std::max({loads.max_load, loads.terminal_load, 1.0});
}

Saturation find_saturation(const Fabric& fabric, Workload workload, double bound) {
  const auto run = [&](double load, double flits, double least_cycles) {
    workload.load = load;
    workload.cycles = std::max(least_cycles, std::min(flits / (load * fabric.nodes()), 1e6));
    workload.warmup = *workload.cycles / 2;
    return simulate(fabric, workload);
  };
  const double idle_load = kIdleShare * bound;
  const SimResult idle = run(idle_load, kFlitsInRun / 20, 2000);
  Saturation found{0, 0, idle.latency_mean};

  const auto keeps_up = [&](double load) {
    const SimResult result =
        run(load, kFlitsInRun, kLatenciesInRun * idle.latency_mean.value_or(0));
    if (result.status == RunStatus::deadlocked || result.overloaded ||
        (result.packets_dropped == 0 && result.accepted < (1 - kSlack) * result.offered) ||
        (!workload.reply_flits.empty() &&
         result.offered / load < kThrottled * idle.offered / idle_load)) {
      return false;
    }
    found.load = load;
    found.accepted = result.accepted;
    return true;
  };
  if (keeps_up(bound)) return found;
  double too_high = bound;
  for (int step = 0; step < kMostSteps && too_high - found.load > kResolution * too_high; ++step) {
    const double middle = (found.load + too_high) / 2;
    if (!keeps_up(middle)) too_high = middle;
  }
  return found;
}

}  // namespace weft::detail
