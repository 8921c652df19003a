#include "formats/description/description_runs.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(RequestReply, ARoundTripOfAnIdleNetworkAddsUp) {
  const SimResult result = simulate(described(
      "line:2 traffic=neighbor packet-flits=1 reply-flits=5 reply-delay=7 load=0.0002 cycles=1e6"));
  EXPECT_NEAR(result.round_trip_mean.value(), 6 + 1 + 7 + 10, 0.01);
}

TEST(RequestReply, TheCapLimitsThroughputByLittlesLaw) {
  for (const int cap : {1, 3}) {
    const SimResult result = simulate(described(fmt::format(
        "mesh:4x4 packet-flits=1 reply-flits=1 reply-delay=500 load=1 outstanding={} classes=2 "
        "warmup=5000 cycles=100000",
        cap)));
    const double under_way = result.accepted / 2 * result.round_trip_mean.value();
    EXPECT_LT(under_way, cap * 1.005);
    EXPECT_GT(under_way, cap * 0.98);
  }
}

TEST(RequestReply, EachSizeHasItsReplyAndTheLoadCountsBoth) {
  const SimResult result = simulate(described(
      "mesh:4x4 packet-sizes=1:3,4:1 reply-flits=9,2 outstanding=0 load=0.2 cycles=100000"));
  EXPECT_NEAR(result.accepted, 0.2, 0.005);
  EXPECT_NEAR(result.latency_split->serialisation + 1, (0.75 * (1 + 9) + 0.25 * (4 + 2)) / 2, 0.03);
  EXPECT_EQ(simulate(described("mesh:4x4 reply-flits=4 outstanding=0 load=1")).status,
            RunStatus::saturated);
  EXPECT_THAT(error_of([] { described("ring:4 reply-flits=1,2").fabric(); }),
              HasSubstr("--reply-flits"));
}

TEST(RequestReply, ADroppedPacketEndsItsExchange) {
  const SimResult result = simulate(described(
      "omega:8 on-conflict=drop reply-flits=2 outstanding=1 load=1 warmup=5000 cycles=1000"));
  EXPECT_GT(result.packets_dropped, 100U);
  EXPECT_GT(result.packets_delivered, 100U);
}

}  // namespace
}  // namespace weft::test
