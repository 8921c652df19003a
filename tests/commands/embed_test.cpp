#include <weft/commands/embed.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(RunEmbed, UsesTheHostWithItsFailures) {
  EXPECT_EQ(run_embed(described("ring:6"), described("ring:6")).embedding.dilation, 1U);
  EXPECT_EQ(run_embed(described("ring:6"), described("ring:6 failed-links=0-1")).embedding.dilation,
            2U);
}

}  // namespace
}  // namespace weft::test
