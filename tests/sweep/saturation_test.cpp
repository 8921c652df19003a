#include "sweep/saturation.hpp"

#include <fmt/core.h>

#include "formats/description/description_runs.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

Saturation saturation_of(const std::string& text) {
  const Description description = described(text);
  const Saturation found = find_saturation(description.fabric(), description.workload);
  EXPECT_LE(found.load, found.bound.value_or(1)) << text;
  return found;
}

// One FIFO an input saturates a crossbar at known loads, whatever the length of the packets. Flows
// that meet nowhere else saturate at their busiest link or terminal.
TEST(Saturation, IsWithin3PercentOfTheory) {
  for (const auto& [text, expected] :
       {std::pair{"crossbar:2 vcs=1 packet-flits=1", 0.75},
        {"crossbar:4 vcs=1 packet-flits=32", 0.6553},
        {"crossbar:8 vcs=1 packet-flits=1", 0.6184},
        {"crossbar:128 vcs=1 packet-flits=1", 0.5878},
        {"bus:10", 0.1},
        {"bus:256 packet-flits=8", 1.0 / 256},
        {"mesh:4x4 traffic=transpose", 1.0 / 3},
        {"mesh:4x4 traffic=(0,2)(1,3) packet-flits=32 routing=west-first", 0.5},
        {"torus:16x16 traffic=neighbor packet-flits=20", 1},
        {"mesh:32x32 traffic=(0,2)(1,3) packet-flits=1", 0.5},
        {"mesh:32x32 traffic=(0,3)(1,4)(2,5) routing=west-first", 1.0 / 3},
        // No bound helps here: queues of 2 flits pass 2 in each loop of a credit, of 4 cycles.
        {"mesh:32x32 traffic=neighbor depth=2 vcs=1 packet-flits=2", 0.5},
        {"mesh:8x8 traffic=(0,2)(1,3) depth=2 vcs=1 packet-flits=16", 0.25},
        {"omega:1024 traffic=bit-reverse packet-flits=2", 1.0 / 32}}) {
    EXPECT_NEAR(saturation_of(text).load, expected, 0.03 * expected) << text;
  }
}

// A network that keeps up has the same latency in a run of any length. In one that does not, the
// slowest source waits for a share of the run.
TEST(Saturation, IsCarriedByALongRunAnd3PercentMoreIsNot) {
  for (const auto& [text, cycles] : {std::pair{"mesh:2x2 packet-flits=32", 8e6},
                                     {"omega:64 packet-flits=1", 3e5},
                                     {"mesh:8x8 routing=adaptive traffic=transpose", 5e5},
                                     {"fattree:4,3 packet-flits=16", 1e6},
                                     {"torus:16x16", 5e5},
                                     {"mesh:32x32", 1.5e5}}) {
    const auto longest_wait = [&, text = text, cycles = cycles](double load) {
      return simulate(described(fmt::format("{} seed=7 load={} cycles={}", text, load, cycles)))
                 .fairness.value()
                 .slowest_latency /
             cycles;
    };
    const double load = saturation_of(text).load;
    EXPECT_LT(longest_wait(load), 0.005) << text << ' ' << load;
    EXPECT_GT(longest_wait(1.03 * load), 0.005) << text << ' ' << load;
  }
}

TEST(Saturation, TheBoundIsThatOfTheBusiestLinkOrTerminal) {
  const auto bound = [](const char* text) {
    const Description description = described(text);
    return load_bound(description.fabric(), description.workload);
  };
  EXPECT_DOUBLE_EQ(bound("mesh:8x8").value(), 4.0 / 8);
  EXPECT_DOUBLE_EQ(bound("mesh:4x4 traffic=hotspot hotspot-share=1").value(), 1.0 / 16);
  EXPECT_FALSE(bound("mesh:8x8 routing=adaptive"));
}

TEST(Saturation, ClassesCarryMoreThanOneClassCould) {
  EXPECT_GE(saturation_of("benes:8 element=router classes=4 vcs=16 traffic=shuffle").load, 0.7);
}

TEST(Saturation, AgreesWithTheRunsOfItsSweep) {
  const auto reconciled = [](RunStatus at_04, RunStatus at_06, double bound) {
    std::vector<SweepPoint> points{{0.4, 1, {}}, {0.6, 1, {}}};
    points[0].result.status = at_04;
    points[1].result.status = at_06;
    Saturation saturation{0.5, 0.5, bound, {}};
    reconcile(saturation, points, {});
    return saturation.load;
  };
  EXPECT_EQ(reconciled(RunStatus::converged, RunStatus::unsettled, 1), 0.5);
  EXPECT_EQ(reconciled(RunStatus::converged, RunStatus::converged, 1), 0.6);
  EXPECT_EQ(reconciled(RunStatus::converged, RunStatus::converged, 0.55), 0.55);
  EXPECT_LT(reconciled(RunStatus::saturated, RunStatus::saturated, 1), 0.4);
}

}  // namespace
}  // namespace weft::test
