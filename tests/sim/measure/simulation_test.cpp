#include <fmt/core.h>

#include <weft/sim/fast_backend.hpp>
#include <weft/sim/simulation.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

SimResult run(const std::string& text) {
  const Description description = described(text);
  return simulate(description.fabric(), description.workload);
}

TEST(Simulation, LightLoadConvergesToTheIdleLatencyAndTheMeanDistance) {
  const SimResult result = run("torus:4x4 load=0.005");
  EXPECT_EQ(result.status, RunStatus::converged);
  EXPECT_NEAR(result.hops_mean.value(), 2.0, 0.05);
  EXPECT_NEAR(result.latency_mean.value(), 2 * *result.hops_mean + 4 + 3, 0.1);
  EXPECT_NEAR(result.accepted, 0.005, 0.0004);
}

TEST(Simulation, OverloadSaturatesBelowTheBisectionBound) {
  const SimResult result = run("mesh:8x8 load=0.8");
  EXPECT_EQ(result.status, RunStatus::saturated);
  EXPECT_LT(result.accepted, 0.5);
  // BookSim2 accepts 0.3914 with these buffers.
  EXPECT_NEAR(result.accepted, 0.3914, 0.03);
}

TEST(Simulation, ATorusInOverloadKeepsDeliveringWithTheDefaults) {
  for (const char* torus : {"ring:16", "torus:6x6", "torus:8x8", "torus:5x7", "torus:4x4x4"}) {
    for (const char* traffic :
         {"uniform", "tornado", "bit-complement", "random-permutation packet-flits=20"}) {
      const SimResult result =
          run(fmt::format("{} load=1 warmup=20000 cycles=2000 traffic={}", torus, traffic));
      EXPECT_EQ(result.status, RunStatus::completed) << torus << traffic;
      EXPECT_GT(result.accepted, 0.02) << torus << traffic;
    }
  }
}

// Always up a ring, on one VC.
class WithoutDateline final : public Routing {
 public:
  Traits traits() const override { return {false, 0, true}; }
  void route(const RouteBatch& batch) const override {
    for (std::size_t i = 0; i < batch.size; ++i)
      batch.first[i] = Hop{Port{batch.routers[i] == batch.destinations[i] ? 2U : 0U}, 1}.packed();
  }
};

TEST(Simulation, ARingWithoutADatelineIsReportedAsDeadlocked) {
  Description description = described("ring:8 load=1");
  EXPECT_THAT(error_of([&] {
                simulate(Fabric(description.topology, {}, std::make_shared<WithoutDateline>()), {});
              }),
              HasSubstr("can deadlock"));
  description.hardware.allow_deadlock = true;
  const Fabric fabric(description.topology, description.hardware,
                      std::make_shared<WithoutDateline>());
  EXPECT_EQ(simulate(fabric, description.workload).status, RunStatus::deadlocked);
}

TEST(Simulation, AnUnbufferedOmegaPassesWhatTheFormulaSays) {
  for (const auto& [ports, share] : {std::pair{8, 0.5165}, {64, 0.3594}, {1024, 0.2585}}) {
    const SimResult result =
        run(fmt::format("omega:{} on-conflict=drop load=1 packet-flits=1", ports));
    EXPECT_EQ(result.status, RunStatus::converged);
    EXPECT_NEAR(result.accepted, share, 0.005 * share);
  }
}

TEST(Simulation, A2x2SwitchWithInputQueuesSaturatesAtThreeQuarters) {
  EXPECT_NEAR(run("omega:2 load=1 packet-flits=1 cycles=400000").accepted, 0.75, 0.003);
}

TEST(Simulation, SetSwitchesCarryAPermutationThatPassesAtFullRate) {
  EXPECT_EQ(
      run("benes:16 control=switch traffic=bit-reverse load=1 packet-flits=1 cycles=100").accepted,
      1.0);
  EXPECT_THAT(error_of([] { run("omega:16 control=switch traffic=bit-reverse"); }),
              HasSubstr("passes at once"));
}

TEST(Simulation, TheDigestDependsOnTheSeedAndOnTiming) {
  EXPECT_EQ(run("torus:4x4 cycles=500").digest, run("torus:4x4 cycles=500").digest);
  EXPECT_NE(run("torus:4x4 cycles=500").digest, run("torus:4x4 cycles=500 seed=2").digest);
  EXPECT_NE(run("torus:4x4 cycles=500").digest, run("torus:4x4 cycles=500 head-delay=1").digest);
}

TEST(Simulation, EveryShorthandRunsWithNoOption) {
  for (const std::string& example : topology_examples())
    EXPECT_EQ(run(example).status, RunStatus::converged) << example;
}

TEST(Simulation, EveryPresetRuns) {
  for (const std::string& preset : preset_names())
    EXPECT_GT(run(preset + " cycles=100").packets_delivered, 0U) << preset;
}

}  // namespace
}  // namespace weft::test
