#include <fmt/core.h>

#include <cmath>

#include "formats/description/description_runs.hpp"
#include "support/support.hpp"
#include "traffic/source.hpp"

namespace weft::test {
namespace {

// A source that no other hinders is a queue with Bernoulli arrivals and a fixed service of F
// cycles, whose mean wait is load * (F - 1) / (2 * (1 - load)). Of 400 right intervals, 368 to 392
// cover in over 99 of 100 trials.
TEST(Measurement, TheIntervalsCoverTheLongRunMeanIn95PercentOfSeeds) {
  constexpr int kSeeds = 400;
  constexpr double kLoad = 0.4;
  constexpr double kLatency = 2 + 4 + 3 + kLoad * 3 / (2 * (1 - kLoad));
  Description description = described("ring:16 traffic=neighbor load=0.4");
  const Fabric fabric = description.fabric();
  int latencies = 0;
  int throughputs = 0;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    description.workload.seed = seed;
    const SimResult result = simulate(fabric, description.workload);
    ASSERT_EQ(result.status, RunStatus::converged);
    latencies += std::abs(*result.latency_mean - kLatency) <= result.latency_ci95.value();
    throughputs += std::abs(result.accepted - kLoad) <= result.accepted_ci95.value();
  }
  EXPECT_NEAR(latencies, 380, 12);
  EXPECT_NEAR(throughputs, 380, 12);
}

TEST(Measurement, ALooserPrecisionEndsARunSooner) {
  const Description description = described("omega:16 load=0.3");
  SimOptions loose;
  loose.precision = 0.05;
  const SimResult rough = simulate(description, loose);
  EXPECT_LT(rough.latency_ci95, 0.055 * rough.latency_mean.value());
  EXPECT_LT(4 * rough.cycles, simulate(description).cycles);
  loose.precision = 0;
  EXPECT_THAT(error_of([&] { simulate(description, loose); }), HasSubstr("--precision"));
}

// Random sizes keep the run from ending early. Before cycle 3,000 packets are much longer.
class SlowStart final : public Trace {
 public:
  std::unique_ptr<TrafficSource> open(const Fabric& /*fabric*/,
                                      const Workload& /*workload*/) const override {
    return std::make_unique<Source>();
  }

 private:
  struct Source final : TrafficSource {
    Traits traits() const override { return {20, false, false, true}; }
    void create(std::vector<Packet>& packets) override {
      packets.clear();
      const std::uint32_t flits = (cycle < 3000 ? 10 : 1) + random.below(9);
      if (cycle % 20 == 0) packets.push_back({cycle, Cycle{cycle}, Node{0}, Node{1}, flits});
      ++cycle;
    }
    std::uint64_t quiet_cycles() const override { return 0; }
    void skip(std::uint64_t /*cycles*/) override {}
    std::uint64_t cycle = 0;
    Random random{1};
  };
};

TEST(Measurement, TheWarmUpEndsAfterATransient) {
  Description description = described("line:2");
  description.workload.trace = std::make_shared<SlowStart>();
  const SimResult result = simulate(description);
  EXPECT_EQ(result.status, RunStatus::converged);
  EXPECT_GE(result.warmup, 3000U);
  EXPECT_LT(result.warmup, result.cycles / 4);
  EXPECT_NEAR(result.latency_mean.value(), 2 + 5 + 3, 0.1);
}

// Of the seeds from 1, how many give an interval that covers the mean. None may be saturated.
int covering(const std::string& text, double mean, int seeds) {
  Description description = described(text);
  SimOptions options;
  options.precision = 0.03;
  int count = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    description.workload.seed = seed;
    const SimResult result = simulate(description, options);
    EXPECT_FALSE(result.overloaded) << text << " seed=" << seed;
    count += std::abs(*result.latency_mean - mean) <= result.latency_ci95.value();
  }
  return count;
}

double wait_at_source(double load, double flits) { return load * (flits - 1) / (2 * (1 - load)); }

TEST(Measurement, TheIntervalsCoverTheMeanAt97PercentOfSaturation) {
  EXPECT_GE(covering("ring:4 traffic=neighbor load=0.97 packet-flits=2",
                     2 + 4 + 1 + wait_at_source(0.97, 2), 40),
            36);
  EXPECT_GE(covering("ring:32 traffic=neighbor load=0.97 packet-flits=2",
                     2 + 4 + 1 + wait_at_source(0.97, 2), 40),
            36);
}

// Two flows each way share a link, and the other nodes send to themselves. One flit a cycle leaves
// the two queues together, so their mean wait is that of one queue with two Bernoulli streams.
TEST(Measurement, TheIntervalsCoverTheMeanWhenFewSourcesAreCloseToSaturation) {
  constexpr double kLoad = 0.97 / 2;
  constexpr double kWait = kLoad / (2 * (1 - 2 * kLoad));
  EXPECT_GE(covering("mesh:4x4 traffic=(0,2)(1,3) load=0.485 packet-flits=1",
                     4 + (2 * 2 + kWait) * 4 / 16, 100),
            90);
}

TEST(Measurement, AThousandQueuesThatFillSlowlyAreWaitedFor) {
  SimOptions options;
  options.precision = 0.03;
  const SimResult result =
      simulate(described("torus:32x32 traffic=neighbor load=0.97 packet-flits=2"), options);
  EXPECT_EQ(result.status, RunStatus::converged);
  EXPECT_NEAR(result.latency_mean.value(), 2 * 2 + 4 + 1 + wait_at_source(0.97, 2),
              result.latency_ci95.value());
}

TEST(Measurement, TwoFlowsThatFloodOneLinkAreNamedInANetworkOfAnySize) {
  for (const char* text :
       {"line:4 load=0.52", "mesh:16x16 load=0.55", "mesh:32x32 load=0.7",
        "mesh:32x32 load=0.55 packet-flits=1", "mesh:8x8 load=0.55 packet-flits=32",
        "mesh:8x8 load=0.6 classes=2 injection=bursty"}) {
    const SimResult result = simulate(described(std::string(text) + " traffic=(0,2)(1,3)"));
    EXPECT_EQ(result.status, RunStatus::saturated) << text;
    EXPECT_THAT(result.overloaded_sources, ElementsAre(Node{0}, Node{1}, Node{2}, Node{3})) << text;
  }
}

TEST(Measurement, ARunOfFixedLengthIsOverloadedOnlyIfQueuesGrow) {
  const auto overloaded = [](const char* text) { return simulate(described(text)).overloaded; };
  EXPECT_TRUE(overloaded("mesh:16x16 traffic=(0,2)(1,3) load=0.7 cycles=5000"));
  EXPECT_TRUE(overloaded("bus:256 load=0.005 cycles=100000"));
  // These are still filling.
  EXPECT_FALSE(overloaded("line:1024 load=0.002 packet-flits=1 cycles=1000"));
  EXPECT_FALSE(overloaded("torus:16x16 traffic=neighbor load=0.99 packet-flits=32 cycles=20000"));
}

// The queue of a source that is always just as busy as its link has no mean.
TEST(Measurement, ARunThatNeitherSettlesNorOverloadsSaysSo) {
  SimOptions options;
  options.precision = 0.03;
  const SimResult result = simulate(described("ring:4 traffic=neighbor load=1"), options);
  EXPECT_EQ(to_string(result.status), "unsettled");
}

}  // namespace
}  // namespace weft::test
