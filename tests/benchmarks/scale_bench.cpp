// How the fast back end scales: with size, threads, idleness and shapes that it was not tuned for.
#include <benchmark/benchmark.h>

#include <chrono>
#include <weft/sweep/sweep_report.hpp>

#include "base/text.hpp"
#include "formats/description/description_runs.hpp"

namespace weft {

using namespace detail;

namespace {

// A fabric and then options, as in "mesh:8x8 vcs=4".
SimResult run(std::string_view text, std::uint32_t threads = 1) {
  const auto parts = words(text);
  Description description = load_description(parts[0]);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const auto setting = split(parts[i], "=");
    description.set(setting[0], setting[1]);
  }
  SimOptions options;
  options.threads = threads;
  return simulate(description, options);
}

double nanoseconds_a_flit_hop(std::string_view text) {
  const SimResult result = run(text);
  const double nodes = load_description(words(text)[0]).topology.terminals();
  return 1e9 * result.seconds /
         (result.accepted * nodes * static_cast<double>(result.warmup + result.cycles) *
          (result.hops_mean.value() + 1));
}

// The least of three, since other work on the machine only ever adds time.
template <typename Measure>
double least(Measure measure) {
  return std::min({measure(), measure(), measure()});
}

void beside(benchmark::State& state, const char* text, const char* usual) {
  for ([[maybe_unused]] auto iteration : state) {
    const double cost = state.counters["ns_a_flit_hop"] =
        least([&] { return nanoseconds_a_flit_hop(text); });
    state.counters["times_usual"] = cost / least([&] { return nanoseconds_a_flit_hop(usual); });
  }
}

void two_threads(benchmark::State& state, const char* text) {
  const auto seconds = [&](std::uint32_t threads) {
    const auto start = std::chrono::steady_clock::now();
    run(text, threads);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  for ([[maybe_unused]] auto iteration : state)
    state.counters["speedup"] =
        least([&] { return seconds(1); }) / least([&] { return seconds(2); });
}

void sparse(benchmark::State& state, const char* text) {
  for ([[maybe_unused]] auto iteration : state) {
    const SimResult result = run(text);
    state.counters["us_a_packet"] =
        1e6 * result.seconds / static_cast<double>(result.packets_delivered);
  }
}

// What `weft sweep mesh:8x8 torus:8x8 omega:64 --html report.html` does.
void sweep(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    SweepOptions options;
    options.heat_maps = true;
    const SweepPlan plan({{"mesh:8x8", "torus:8x8", "omega:64"}});
    benchmark::DoNotOptimize(sweep_html(run_sweep(plan, options), ""));
  }
}

#define WEFT_ONCE(...) BENCHMARK_CAPTURE(__VA_ARGS__)->Unit(benchmark::kMillisecond)->Iterations(1)

constexpr const char* kCube = "torus:8x8x8 load=0.3 warmup=500 cycles=40000";
constexpr const char* kMesh = "mesh:16x16 load=0.12 warmup=500 cycles=40000";

WEFT_ONCE(beside, bluegene_l, "bluegene-l load=0.05625 warmup=300 cycles=1700", kCube);
WEFT_ONCE(beside, odd_size, "mesh:15x17 load=0.12 cycles=40000", kMesh);
WEFT_ONCE(beside, odd_radix, "hypercube:8 load=0.32 cycles=40000", kMesh);
WEFT_ONCE(beside, vcs_3, "mesh:16x16 load=0.12 cycles=40000 vcs=3", kMesh);
WEFT_ONCE(beside, vcs_16, "mesh:16x16 load=0.12 cycles=40000 vcs=16", kMesh);
WEFT_ONCE(beside, deep_buffers, "mesh:16x16 load=0.12 cycles=40000 depth=1000", kMesh);
WEFT_ONCE(beside, long_packets, "mesh:16x16 load=0.08 cycles=40000 packet-flits=400", kMesh);
WEFT_ONCE(beside, long_links, "mesh:16x16 load=0.12 cycles=40000 hop-cycles=50 depth=100", kMesh);
WEFT_ONCE(beside, multicast, "mesh:16x16 load=0.02 cycles=40000 multicast=true", kMesh);
WEFT_ONCE(two_threads, torus_4096, "torus:16x16x16 load=0.15 cycles=20000");
WEFT_ONCE(two_threads, mesh_4096, "mesh:64x64 load=0.04 cycles=30000");
WEFT_ONCE(two_threads, bluegene_l, "bluegene-l load=0.05 cycles=1500");
WEFT_ONCE(sparse, cycles_1e8, "mesh:32x32 load=1e-6 cycles=1e8");
WEFT_ONCE(sparse, cycles_1e11, "mesh:32x32 load=1e-9 cycles=1e11");
WEFT_ONCE(sparse, routers_65536, "bluegene-l load=1e-9 cycles=1e9");
WEFT_ONCE(sparse, ports_256, "omega:256 load=1e-6 cycles=1e9");
WEFT_ONCE(sparse, ports_65536, "omega:65536 load=1e-9 cycles=1e9");
BENCHMARK(sweep)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(3);

}  // namespace
}  // namespace weft
