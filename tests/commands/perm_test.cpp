#include <weft/commands/perm.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(RunPerm, ComposesFromFirstToLast) {
  const PermResult result = run_perm({{{1, 0, 2}, {0, 2, 1}}});
  EXPECT_THAT(result.mapping, ElementsAre(2, 0, 1));
  EXPECT_THAT(result.inverse, ElementsAre(1, 2, 0));
  EXPECT_EQ(result.order, "3");
  EXPECT_EQ(run_perm({{{1, 0, 2}, {0, 2, 1}}, true}).mapping, result.inverse);
}

TEST(RunPerm, RefusesWhatDoesNotCompose) {
  EXPECT_THAT(error_of([] { run_perm({}); }), HasSubstr("missing"));
  EXPECT_THAT(error_of([] { run_perm({{{1, 0}, {0, 2, 1}}}); }), HasSubstr("one size"));
  EXPECT_NE(error_of([] { run_perm({{{1, 5}}}); }), "no error");
}

}  // namespace
}  // namespace weft::test
