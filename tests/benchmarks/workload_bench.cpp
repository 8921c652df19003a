// Times traces, the other kinds of traffic and the statistics on request, each beside the default
// run, and counts how often confidence intervals cover the long-run mean.
#include <benchmark/benchmark.h>

#include <cmath>

#include "base/text.hpp"
#include "formats/description/description_runs.hpp"
#include "formats/traces/csv_trace.hpp"

namespace weft {

using namespace detail;

namespace {

// A fabric and options, as in "mesh:8x8 load=0.3".
Description described(const std::string& text) {
  const auto parts = words(text);
  Description description = load_description(parts[0]);
  for (const std::string_view part : std::span(parts).subspan(1))
    description.set(split(part, "=")[0], split(part, "=")[1]);
  return description;
}

double packets_a_second(const SimResult& result) {
  return static_cast<double>(result.packets_delivered) / result.seconds;
}

// Ten million packets.
void replay(benchmark::State& state, const char* name, double load, std::uint32_t flits) {
  Description synthetic = described(fmt::format("{} load={} packet-flits={}", name, load, flits));
  synthetic.workload.cycles = std::ceil(1e7 * flits / load / synthetic.topology.terminals());
  const auto path = scratch_path_for(std::filesystem::temp_directory_path() / "weft-trace");
  TraceWriter writer(path, synthetic.fabric());
  SimOptions recording;
  recording.on_offer = [&](Cycle cycle, auto packets) { writer.write(cycle, packets); };
  writer.finish(simulate(synthetic, recording).cycles);
  Description traced = described(name);
  traced.set("trace", path.string());
  for ([[maybe_unused]] auto iteration : state) {
    const SimResult made = simulate(synthetic);
    const SimResult read = simulate(traced);
    if (read.digest != made.digest) state.SkipWithError("the replay has another digest");
    state.SetIterationTime(read.seconds);
    state.counters["packets"] = static_cast<double>(read.packets_delivered);
    state.counters["times_synthetic"] = made.seconds / read.seconds;
  }
  std::filesystem::remove(path);
}

void beside_default(benchmark::State& state, const char* traffic, bool link_use, bool stalls) {
  const std::string usual = "mesh:8x8 load=0.2 cycles=200000 ";
  SimOptions options;
  options.link_use = link_use;
  options.stalls = stalls;
  for ([[maybe_unused]] auto iteration : state) {
    state.counters["times_default"] =
        packets_a_second(simulate(described(usual + traffic), options)) /
        packets_a_second(simulate(described(usual)));
  }
}

// The long-run mean is that of a run of 5,000,000 cycles, on another seed.
void coverage(benchmark::State& state, const char* text) {
  constexpr int kSeeds = 400;
  const SimResult truth = simulate(described(fmt::format("{} seed=0 warmup=1e5 cycles=5e6", text)));
  for ([[maybe_unused]] auto iteration : state) {
    double latencies = 0;
    double throughputs = 0;
    for (int seed = 1; seed <= kSeeds; ++seed) {
      const SimResult run = simulate(described(fmt::format("{} seed={}", text, seed)));
      latencies += std::abs(*run.latency_mean - *truth.latency_mean) <= run.latency_ci95 ? 1 : 0;
      throughputs += std::abs(run.accepted - truth.accepted) <= run.accepted_ci95 ? 1 : 0;
    }
    state.counters["latency"] = latencies / kSeeds;
    state.counters["accepted"] = throughputs / kSeeds;
  }
}

#define WEFT_ONCE(...) BENCHMARK_CAPTURE(__VA_ARGS__)->Unit(benchmark::kMillisecond)->Iterations(1)

WEFT_ONCE(replay, mesh8, "mesh:8x8", 0.3, 4)->UseManualTime();
WEFT_ONCE(replay, mesh8_short, "mesh:8x8", 0.3, 1)->UseManualTime();
WEFT_ONCE(replay, mesh32, "mesh:32x32", 0.08, 4)->UseManualTime();
WEFT_ONCE(replay, omega64, "omega:64", 0.2, 4)->UseManualTime();
WEFT_ONCE(replay, crossbar144, "crossbar:144", 0.4, 1)->UseManualTime();
WEFT_ONCE(beside_default, bursty, "injection=bursty", false, false);
WEFT_ONCE(beside_default, replies, "reply-flits=4", false, false);
WEFT_ONCE(beside_default, link_use, "", true, false);
WEFT_ONCE(beside_default, stalls, "", false, true);
WEFT_ONCE(coverage, mesh4_light, "mesh:4x4 load=0.1");
WEFT_ONCE(coverage, mesh4_heavy, "mesh:4x4 load=0.5");
WEFT_ONCE(coverage, mesh8, "mesh:8x8 load=0.3");
WEFT_ONCE(coverage, mesh4_bursty, "mesh:4x4 load=0.1 injection=bursty");

}  // namespace
}  // namespace weft
