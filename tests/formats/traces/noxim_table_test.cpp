#include "formats/traces/traces.hpp"

namespace weft::test {
namespace {

TEST_F(Traces, ANoximTableGivesItsRates) {
  constexpr double kCycles = 100000;
  std::map<std::pair<std::uint32_t, std::uint32_t>, double> counts;
  for (const Packet& packet : packets_of("mesh:2x2 packet-flits=1 load=0.05 cycles=100000",
                                         "% src dst pir por t_on t_off t_period\n"
                                         "0 1 0.1\n0 2\n1 3 0.1 0.6\n"
                                         "2 0 0.8 0.8 10 31 100\n2 1 0.8 0.8 50 61 100\n")) {
    ++counts[{raw(packet.source), raw(packet.destination)}];
    if (packet.destination != Node{0}) continue;
    EXPECT_THAT(raw(packet.created) % 100, AllOf(::testing::Gt(10U), ::testing::Lt(31U)));
  }
  EXPECT_EQ(counts.size(), 5U);
  EXPECT_NEAR((counts[{0, 1}]) / kCycles, 0.1, 0.004);
  EXPECT_NEAR((counts[{0, 2}]) / kCycles, 0.05, 0.003);
  // A chain that starts with the chance 0.1 and goes on with 0.6 sends 0.1 / (0.1 + 0.4) of the
  // time.
  EXPECT_NEAR((counts[{1, 3}]) / kCycles, 0.2, 0.008);
  EXPECT_NEAR((counts[{2, 0}]) / kCycles, 0.8 * 0.2, 0.003);
  EXPECT_NEAR((counts[{2, 1}]) / kCycles, 0.8 * 0.1, 0.003);

  EXPECT_EQ(replay("mesh:2x2", "0 3 0.05\n").status, RunStatus::converged);
  EXPECT_EQ(replay("mesh:2x2 trace-format=noxim", "0 3 1 1 4 10\n").packets_delivered, 5U);
  EXPECT_THAT(refusal("mesh:2x2", "0 1 0.1\n0 4 0.1\n"), HasSubstr("t:2: '4' is not a node"));
  EXPECT_THAT(refusal("mesh:2x2", "0 1 0.1 0.1 9 5\n"), HasSubstr("t_on < t_off"));
}

TEST_F(Traces, ANoximTableHasItsColumnsByName) {
  const std::uint64_t digest = replay("mesh:2x2 cycles=500", "0 3 0.05\n").digest;
  for (const char* text : {"% src dst\n0 3 0.05\n", "% from cpu to memory\n0 3 0.05 % busy\n",
                           "dst;src;pir\n3;0;0,05\n", "% dst src pir\n3 0 0.05\n"})
    EXPECT_EQ(replay("mesh:2x2 cycles=500", text).digest, digest) << text;
}

// With rates of 1, a node sends in exactly the cycles in which one of its rows is active, and by
// the first such row.
TEST_F(Traces, OfManyNoximRowsTheActiveOnesSend) {
  constexpr std::uint32_t kCycles = 3000;
  Random random(1);
  std::string text = "% rows\n";
  std::map<std::uint64_t, Node> expected;
  for (int row = 0; row < 200; ++row) {
    const std::uint32_t on = random.below(2000);
    const std::uint32_t off = on + 1 + random.below(9);
    const std::uint32_t period = row % 2 == 0 ? off + 1 + random.below(500) : kCycles;
    const Node destination{random.below(4)};
    text += fmt::format("0 {} 1 1 {} {} {}\n", raw(destination), on, off,
                        period < kCycles ? static_cast<int>(period) : -1);
    for (std::uint32_t cycle = 0; cycle < kCycles; ++cycle) {
      if (on < cycle % period && cycle % period < off) expected.emplace(cycle, destination);
    }
  }
  std::map<std::uint64_t, Node> found;
  for (const Packet& packet : packets_of("mesh:2x2 packet-flits=1 warmup=0 cycles=3000", text)) {
    if (raw(packet.created) < kCycles) found.emplace(raw(packet.created), packet.destination);
  }
  EXPECT_EQ(found, expected);
}

}  // namespace
}  // namespace weft::test
