#include <weft/commands/check.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(RunCheck, PassesOnlyWithEveryRouteAndNoCycle) {
  EXPECT_TRUE(run_check(described("torus:4x4")).passed());
  EXPECT_TRUE(run_check(described("omega:8")).passed());
  const CheckResult one_vc = run_check(described("ring:6 vcs=1"));
  EXPECT_FALSE(one_vc.passed());
  EXPECT_EQ(one_vc.verdict.cycle.size(), 6U);
  const CheckResult cut = run_check(described("line:3 failed-links=0-1"));
  EXPECT_FALSE(cut.passed());
  EXPECT_EQ(cut.verdict.unreachable, 4U);
}

}  // namespace
}  // namespace weft::test
