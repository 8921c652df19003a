#include <weft/commands/load.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(RunLoad, NamesTheBottleneckAndBothBounds) {
  // Two of the four nodes send across the middle link, each way.
  const LoadResult result = run_load(described("line:4 traffic=bit-complement classes=2"), {true});
  ASSERT_TRUE(result.bottleneck);
  EXPECT_EQ(std::tuple(result.bottleneck->from, result.bottleneck->to, result.bottleneck->port),
            std::tuple(Node{1}, Node{2}, "x+"));
  EXPECT_EQ(result.throughput_bound, 0.5);
  EXPECT_EQ(result.terminal_bound, 2);
  EXPECT_EQ(result.links.size(), 6U);
  ASSERT_EQ(result.histogram.size(), 2U);
  EXPECT_EQ(std::tuple(result.histogram[1].low, result.histogram[1].channels), std::tuple(2.0, 2U));
}

TEST(RunLoad, UsesTheRoutingThatAMultistageNetworkOfRoutersIsGiven) {
  const LoadResult result = run_load(described("benes:8 element=router routing=adaptive"));
  EXPECT_EQ(result.routing, "adaptive");
  EXPECT_FALSE(result.loads.exact);
}

TEST(LoadCommand, SmallFiguresKeepTheirDigits) {
  // All 4,096 nodes send to node 0, and those of the 63 other rows arrive by one link.
  EXPECT_THAT(
      type_in(ScratchFolder(), "weft load mesh:64x64 --hotspots 0 --hotspot-share 1").output,
      HasSubstr("0.000248 flits a node a cycle; the terminals allow only 0.000244"));
}

}  // namespace
}  // namespace weft::test
