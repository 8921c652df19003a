#include <weft/traffic/pattern.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(Pattern, GridPatternsMoveEachCoordinate) {
  const Topology torus = parse_topology("torus:8x3");
  EXPECT_EQ(make_permutation("neighbor", torus, 1)[7 + 8 * 2], 0U);
  EXPECT_EQ(make_permutation("tornado", torus, 1)[6], 1U + 8 * 1);
  EXPECT_EQ(make_permutation("transpose", parse_topology("mesh:3x3"), 1)[1 + 3 * 2], 2U + 3 * 1);
  EXPECT_THAT(error_of([&] { make_pattern("bit-reverse", torus, 1); }),
              AllOf(HasSubstr("--traffic"), HasSubstr("power of two")));
  EXPECT_THAT(error_of([&] { make_pattern("unifrom", torus, 1); }),
              HasSubstr("did you mean 'uniform'"));
}

}  // namespace
}  // namespace weft::test
