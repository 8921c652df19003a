// Times the library's analyses, and each back end on a small and a large fabric.
#include <benchmark/benchmark.h>

#include <weft/analysis/metrics.hpp>
#include <weft/analysis/route_plan.hpp>
#include <weft/commands/sim.hpp>
#include <weft/formats/description.hpp>
#include <weft/traffic/pattern.hpp>

#include "analysis/multistage/claims.hpp"
#include "base/text.hpp"
#include "traffic/demand.hpp"

namespace weft {

using namespace detail;

namespace {

std::vector<Pair> random_pairs(const Fabric& fabric) {
  return pairs_of(make_permutation("random-permutation", fabric.topology(), 1));
}

// Includes building the network.
void conflict_check(benchmark::State& state, const char* name) {
  for ([[maybe_unused]] auto iteration : state) {
    const Fabric fabric(parse_topology(name));
    const std::vector<Pair> pairs = random_pairs(fabric);
    std::vector<Tag> tags;
    tags.reserve(pairs.size());
    for (const auto [source, destination] : pairs) tags.push_back(fabric.tag(source, destination));
    state.counters["conflicts"] = static_cast<double>(
        find_conflicts(SwitchFabric(fabric), PathTable(*fabric.topology().staged, pairs, tags))
            .size());
  }
}

void route_plan(benchmark::State& state, const char* name) {
  for ([[maybe_unused]] auto iteration : state) {
    const Fabric fabric(parse_topology(name));
    const RoutePlan plan(fabric, random_pairs(fabric));
    benchmark::DoNotOptimize(plan.settings(0));
    state.counters["passes"] = plan.passes().count;
  }
}

void backend(benchmark::State& state, const char* backend_name, const char* name,
             std::uint64_t cycles) {
  Description description = load_description(name);
  description.workload.cycles = cycles;
  const Fabric fabric = description.fabric();
  for ([[maybe_unused]] auto iteration : state) {
    const SimResult result =
        run_sim(fabric, description.workload, {parse_backend(backend_name)}).result;
    state.SetIterationTime(result.seconds);
    state.counters["cycles_a_second"] = static_cast<double>(cycles) / result.seconds;
  }
}

// A ring with two random matchings on top.
Topology irregular(std::uint32_t routers) {
  Random random(1);
  GraphBuilder builder(routers);
  for (std::uint32_t router = 0; router < routers; ++router)
    builder.two_way(router, (router + 1) % routers);
  for (int matching = 0; matching < 2; ++matching) {
    Permutation order = identity(routers);
    random.shuffle(order);
    for (std::uint32_t i = 0; i + 1 < routers; i += 2) builder.two_way(order[i], order[i + 1]);
  }
  return make_topology("irregular", builder.build());
}

// A name that is only a number stands for an irregular graph of that size.
Topology topology_of(const char* name) {
  const auto routers = parse_unsigned(name);
  return routers ? irregular(*routers) : load_description(name).topology;
}

void info(benchmark::State& state, const char* name) {
  for ([[maybe_unused]] auto iteration : state)
    state.counters["diameter"] = metrics_of(topology_of(name)).diameter.value();
}

void load(benchmark::State& state, const char* name, const char* traffic) {
  for ([[maybe_unused]] auto iteration : state) {
    const Fabric fabric(topology_of(name));
    state.counters["max_load"] =
        link_loads(fabric,
                   demand_of(make_pattern(traffic, fabric.topology(), 1), fabric.terminals()))
            .max_load;
  }
}

double nanoseconds_a_flit_hop(const char* name, const char* routing, double load) {
  Hardware hardware;
  hardware.routing = routing;
  hardware.vcs = 4;
  const Fabric fabric(topology_of(name), hardware);
  Workload workload;
  workload.load = load;
  workload.cycles = 20'000'000 / fabric.terminals();
  const SimResult result = simulate(fabric, workload);
  return 1e9 * result.seconds /
         (static_cast<double>(result.packets_delivered) * Workload::kDefaultPacketFlits *
          (result.hops_mean.value() + 1));
}

// Beside dimension order on a torus of as many routers, ports and VCs, with links about as busy.
void flit_hop(benchmark::State& state, const char* name, const char* routing, double load,
              const char* torus, double torus_load) {
  for ([[maybe_unused]] auto iteration : state) {
    const double cost = state.counters["ns"] = nanoseconds_a_flit_hop(name, routing, load);
    state.counters["times_dimension_order"] = cost / nanoseconds_a_flit_hop(torus, "", torus_load);
  }
}

#define WEFT_BENCHMARK(...) BENCHMARK_CAPTURE(__VA_ARGS__)->Unit(benchmark::kMillisecond)

WEFT_BENCHMARK(conflict_check, omega_1048576, "omega:1048576");
WEFT_BENCHMARK(route_plan, omega_1024, "omega:1024");
WEFT_BENCHMARK(route_plan, omega_1048576, "omega:1048576");
WEFT_BENCHMARK(route_plan, benes_65536, "benes:65536");
WEFT_BENCHMARK(info, bluegene_l, "bluegene-l");
WEFT_BENCHMARK(info, k_computer, "k-computer");
WEFT_BENCHMARK(info, irregular_10000, "10000");
WEFT_BENCHMARK(load, bluegene_l_uniform, "bluegene-l", "uniform");
WEFT_BENCHMARK(load, bluegene_l_permutation, "bluegene-l", "random-permutation");
WEFT_BENCHMARK(flit_hop, adaptive_64, "torus:8x8", "adaptive", 0.3, "torus:8x8", 0.3);
WEFT_BENCHMARK(flit_hop, adaptive_1024, "torus:32x32", "adaptive", 0.08, "torus:32x32", 0.08);
WEFT_BENCHMARK(flit_hop, irregular_64, "64", "", 0.3, "torus:8x8", 0.24);
WEFT_BENCHMARK(flit_hop, irregular_1024, "1024", "", 0.15, "torus:32x32", 0.06);
WEFT_BENCHMARK(backend, fast_mesh8, "fast", "mesh:8x8", 1000000)->UseManualTime();
WEFT_BENCHMARK(backend, systemc_mesh8, "systemc", "mesh:8x8", 20000)->UseManualTime();
WEFT_BENCHMARK(backend, rtl_mesh8, "rtl", "mesh:8x8", 10000)->UseManualTime();
WEFT_BENCHMARK(backend, fast_tpu_v3, "fast", "tpu-v3", 50000)->UseManualTime();
WEFT_BENCHMARK(backend, systemc_tpu_v3, "systemc", "tpu-v3", 1000)->UseManualTime();
WEFT_BENCHMARK(backend, rtl_tpu_v3, "rtl", "tpu-v3", 500)->UseManualTime();
WEFT_BENCHMARK(backend, fast_omega1024, "fast", "omega:1024", 20000)->UseManualTime();
WEFT_BENCHMARK(backend, systemc_omega1024, "systemc", "omega:1024", 1000)->UseManualTime();
WEFT_BENCHMARK(backend, rtl_omega1024, "rtl", "omega:1024", 500)->UseManualTime();

}  // namespace
}  // namespace weft
