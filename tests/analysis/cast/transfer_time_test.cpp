#include <weft/analysis/cast.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(TransferTime, FollowsTheFormulas) {
  // 1,024 bits at 8 bits a unit, through 3 nodes.
  const TransferTimes times = transfer_times({1024, 8, 16, 64, 40}, 4);
  EXPECT_EQ(times.store_and_forward, (3 + 1) * 128);
  EXPECT_EQ(times.wormhole, 3 * 2 + 128);
  EXPECT_EQ(times.cut_through, 3 * 8 + 128);
  EXPECT_EQ(times.circuit, 3 * 5 + 128);
  const TransferTimes neighbors = transfer_times({1024, 8, 16, 64, 40, 0.5, 230, 270}, 1);
  for (const double time :
       {neighbors.store_and_forward, neighbors.cut_through, neighbors.wormhole, neighbors.circuit})
    EXPECT_EQ(time, 230 + 0.5 + 128 + 270);
}

}  // namespace
}  // namespace weft::test
