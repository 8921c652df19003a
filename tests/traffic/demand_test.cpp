#include "traffic/demand.hpp"

#include <numeric>
#include <weft/sim/simulation.hpp>

#include "support/support.hpp"
#include "traffic/weighted_patterns.hpp"

namespace weft::test {
namespace {

constexpr double kCycles = 25'000;

// Runs well below the bound, where all that is offered arrives, and compares every channel.
void expect_what_is_measured(Description description) {
  const Fabric fabric = description.fabric();
  const LinkLoads loads = workload_loads(fabric, description.workload);
  EXPECT_TRUE(loads.exact);
  const double load = 0.25 / std::max({loads.max_load, loads.terminal_load, 1.0});
  description.workload.load = load;
  description.workload.outstanding = 0;
  description.workload.warmup = 500;
  description.workload.cycles = kCycles;
  SimOptions options;
  options.link_use = true;
  const std::vector<double> measured = simulate(fabric, description.workload, options).link_use;
  ASSERT_EQ(measured.size(), loads.by_channel.size());

  // Flits come in lumps of up to 6, which multiplies the variance of a Poisson count by as much.
  const auto allowance = [](double flits) { return 5 * std::sqrt(6 * flits / kCycles); };
  double error = 0;
  for (std::size_t channel = 0; channel < measured.size(); ++channel) {
    const double expected = load * loads.by_channel[channel];
    EXPECT_NEAR(measured[channel], expected, allowance(expected)) << "channel " << channel;
    error += measured[channel] - expected;
  }
  const auto channels = static_cast<double>(loads.channels);
  EXPECT_NEAR(error / channels, 0, 0.1 * load * loads.mean_load);
}

std::string any_of(const std::vector<std::string>& choices, Random& random) {
  return ' ' + choices[random.below(choices.size())];
}

std::shared_ptr<const TrafficMatrix> sparse_matrix(std::uint32_t nodes, Random& random) {
  TrafficMatrix matrix{std::vector(nodes, std::vector<double>(nodes))};
  for (std::uint32_t entry = 0; entry < 2 * nodes; ++entry)
    matrix.weights[random.below(nodes)][random.below(nodes)] = 1 + random.below(4);
  return std::make_shared<TrafficMatrix>(matrix);
}

class LoadsOn : public ::testing::TestWithParam<std::string> {};

TEST_P(LoadsOn, AreWhatASimulationMeasuresUnderRandomWorkloads) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Random random(std::accumulate(GetParam().begin(), GetParam().end(), seed << 32));
    const std::string text =
        GetParam() + fmt::format(" seed={}", seed) +
        any_of({"classes=1", "classes=2", "classes=3"}, random) +
        any_of({"traffic=uniform", "traffic=random-permutation", "traffic=hotspot",
                "traffic=shift+3 hotspots=1:3,6"},
               random) +
        any_of({"packet-flits=1", "packet-flits=4", "packet-sizes=1:3,5"}, random) +
        (seed % 2 == 0 ? " reply-flits=3" : "");
    SCOPED_TRACE(text);
    Description description = described(text);
    if (random.chance(0.25))
      description.workload.matrix = sparse_matrix(description.fabric().nodes(), random);
    expect_what_is_measured(description);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Fabrics, LoadsOn,
    ::testing::Values("torus:4x3", "mesh:3x2 concentration=2", "torus:4x4 routing=o1turn",
                      "mesh:3x3 routing=valiant", "fattree:2,3", "clos:3,2,4", "ccc:3",
                      "ccc:3 routing=up-down", "dragonfly:2,3,1 routing=valiant",
                      "benes:8 element=router", "benes:8", "omega:8 routing=xor-tag",
                      "extra-stage-omega", "bus:8", "dgx-1", "mesh:3x3 failed-routers=4",
                      "line:8 failed-links=2-3 routing=valiant",
                      "omega:8 element=router failed-links=0-4"),
    test_name);

TEST(WorkloadLoads, FollowTheRoutesOfEachClassAndOfControlWords) {
  for (const char* text :
       {"fattree:4,3 classes=2 vcs=4 reply-flits=5 packet-flits=1",
        "benes:8 element=router classes=4 vcs=16 traffic=shuffle",
        "benes:16 control=switch traffic=random-permutation",
        "mesh:3x3 packet-sizes=1:3,5 reply-flits=5,1 traffic=hotspot classes=2"}) {
    SCOPED_TRACE(text);
    expect_what_is_measured(described(text));
  }
}

}  // namespace
}  // namespace weft::test
