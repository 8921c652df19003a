#include <fmt/core.h>

#include <weft/commands/sim.hpp>
#include <weft/sim/fast_backend.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

void expect_one_digest(const std::string& text, const std::vector<std::string>& others) {
  SCOPED_TRACE(text);
  const Description description = described(text);
  const auto run = [&](const std::string& backend, const std::string& unit) {
    SimCommandOptions options{.backend = parse_backend(backend), .assertions = true};
    options.run.vector_unit = unit;
    return run_sim(description, options).result;
  };
  const SimResult fast = run("fast", "");
  EXPECT_GT(fast.packets_delivered, 0U);
  for (const std::string& unit : vector_units())
    EXPECT_EQ(run("fast", unit).digest, fast.digest) << unit;
  for (const std::string& backend : others) {
    const SimResult other = run(backend, "");
    EXPECT_EQ(other.digest, fast.digest) << backend;
    EXPECT_EQ(other.hops_mean, fast.hops_mean) << backend;
    EXPECT_EQ(other.packets_dropped, fast.packets_dropped) << backend;
  }
}

class Digest : public ::testing::TestWithParam<std::string> {};

TEST_P(Digest, IsTheSameOnEveryBackEndAndVectorWidth) {
  for (const char* load : {"0.15", "0.9"})
    expect_one_digest(fmt::format("{} load={} cycles=1500", GetParam(), load), {"systemc", "rtl"});
}

INSTANTIATE_TEST_SUITE_P(
    Fabrics, Digest,
    ::testing::Values("torus:8x8", "torus:3x5 packet-flits=1", "torus:4x4x4 traffic=tornado",
                      "mesh:9x8 vcs=4 traffic=bit-complement",
                      "ring:5 vcs=9 depth=3 hop-cycles=5 head-delay=2 width=8",
                      "line:3 depth=256 packet-flits=300", "omega:8", "omega:256",
                      "omega:8 stage-registers traffic=shuffle", "omega:8 on-conflict=drop",
                      "baseline:8 routing=xor-tag on-conflict=drop stage-registers",
                      "cube:16 routing=broadcast-tag", "benes:8 broadcast stage-registers",
                      "cube:8 control=shift traffic=shift+2",
                      "omega:8 control=stage traffic=bit-complement",
                      "benes:8 control=switch traffic=random-permutation", "extra-stage-omega"),
    test_name);

TEST(RandomFabrics, RoutersGiveOneDigestOnTheFastAndTheSystemcBackEnd) {
  Random random(7);
  for (int trial = 0; trial < 60; ++trial) {
    std::string sizes = std::to_string(2 + random.below(8));
    for (std::uint32_t more = random.below(4); more > 0; --more)
      sizes += fmt::format("x{}", 1 + random.below(4));
    expect_one_digest(fmt::format("{}:{} vcs={} depth={} hop-cycles={} head-delay={} "
                                  "packet-flits={} load={} seed={} cycles=300",
                                  random.chance(0.5) ? "torus" : "mesh", sizes,
                                  2 + random.below(random.chance(0.8) ? 3 : 15),
                                  1 + random.below(9), 2 + random.below(3), random.below(3),
                                  1 + random.below(9), 0.1 + 0.9 * random.unit(), trial),
                      {"systemc"});
  }
}

TEST(RandomFabrics, SwitchesGiveOneDigestOnTheFastAndTheSystemcBackEnd) {
  Random random(8);
  const std::vector<std::string> modes{"", "broadcast broadcast-share=0.2", "on-conflict=drop",
                                       "routing=xor-tag", "routing=broadcast-tag"};
  for (std::uint32_t trial = 0; trial < 70; ++trial) {
    expect_one_digest(
        fmt::format("{} {} stage-registers={} packet-flits={} load={} seed={} cycles=300",
                    staged_families(1 + random.below(7))[trial % 7], modes[trial % 5],
                    random.chance(0.5), 1 + random.below(5), 0.1 + 0.9 * random.unit(), trial),
        {"systemc"});
  }
}

}  // namespace
}  // namespace weft::test
