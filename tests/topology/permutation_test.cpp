#include <fmt/core.h>

#include "support/support.hpp"
#include "topology/functions.hpp"
#include "topology/permutation_text.hpp"

namespace weft::test {
namespace {

Permutation of8(const std::string& text) { return parse_permutation(text, 8); }

TEST(Functions, HaveTheirTextbookTables) {
  EXPECT_THAT(of8("identity"), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
  EXPECT_THAT(of8("exchange"), ElementsAre(1, 0, 3, 2, 5, 4, 7, 6));
  EXPECT_THAT(of8("cube_2"), ElementsAre(4, 5, 6, 7, 0, 1, 2, 3));
  EXPECT_THAT(of8("shuffle"), ElementsAre(0, 2, 4, 6, 1, 3, 5, 7));
  EXPECT_THAT(of8("unshuffle"), ElementsAre(0, 4, 1, 5, 2, 6, 3, 7));
  EXPECT_THAT(of8("sub-shuffle_2"), ElementsAre(0, 2, 1, 3, 4, 6, 5, 7));
  EXPECT_THAT(of8("super-shuffle_2"), ElementsAre(0, 1, 4, 5, 2, 3, 6, 7));
  EXPECT_THAT(of8("bit-reverse"), ElementsAre(0, 4, 2, 6, 1, 5, 3, 7));
  EXPECT_THAT(of8("bit-complement"), ElementsAre(7, 6, 5, 4, 3, 2, 1, 0));
  EXPECT_THAT(of8("shift+3"), ElementsAre(3, 4, 5, 6, 7, 0, 1, 2));
  EXPECT_THAT(of8("pm2+1"), ElementsAre(2, 3, 4, 5, 6, 7, 0, 1));
  EXPECT_THAT(of8("pm2-0"), ElementsAre(7, 0, 1, 2, 3, 4, 5, 6));
  EXPECT_EQ(parse_permutation("butterfly", 16)[0b0011], 0b1010U);
  EXPECT_EQ(parse_permutation("transpose", 16)[0b0111], 0b1101U);
  EXPECT_EQ(of8("exchange"), of8("cube_0"));
  EXPECT_EQ(of8("pm2+2"), of8("pm2-2"));
}

TEST(Functions, TakeTheSpellingsThatPeopleUse) {
  for (const char* name : {"Cube2", "cube-2", "CUBE:2"})
    EXPECT_EQ(of8(name), of8("cube_2")) << name;
  EXPECT_EQ(of8("bit_reversal"), of8("bit-reverse"));
  EXPECT_EQ(of8("shift_3"), of8("shift+3"));
  EXPECT_EQ(of8("shift-3"), of8("shift+5"));
}

TEST(Functions, ShufflingNTimesIsTheIdentity) {
  for (std::uint32_t bits = 1; bits <= 10; ++bits) {
    EXPECT_EQ(order_of(parse_permutation("shuffle", 1U << bits)), std::to_string(bits));
    EXPECT_EQ(parse_permutation(fmt::format("shuffle^{}", bits), 1U << bits), identity(1U << bits));
  }
}

TEST(Permutation, CycleNotationSendsEachToTheNext) {
  EXPECT_THAT(of8("(0 7 6 4 2)(1 3)"), ElementsAre(7, 3, 0, 1, 2, 5, 4, 6));
  EXPECT_EQ(order_of(of8("(0 7 6 4 2)(1 3)")), "10");
  EXPECT_EQ(of8("[7, 3, 0, 1, 2, 5, 4, 0b110]"), of8(" (0,7,6,4,2) (1,3) "));
  EXPECT_EQ(of8("7;3;0;1;2;5;4;6\n"), of8("(0 7 6 4 2)(1 3)"));
}

TEST(Permutation, ComposesFromLeftToRight) { EXPECT_EQ(of8("shuffle; exchange")[1], 3U); }

TEST(Permutation, NotationInverseAndOrderAgreeWithRepeatedApplication) {
  Random random(1);
  for (std::uint32_t size = 1; size < 40; ++size) {
    const Permutation permutation = random_permutation(size, random);
    EXPECT_EQ(parse_permutation(cycle_notation(permutation), size), permutation);
    EXPECT_EQ(compose(permutation, parse_permutation(cycle_notation(permutation) + "^-1", size)),
              identity(size));
    int order = 1;
    for (Permutation power = permutation; power != identity(size);
         power = compose(power, permutation))
      ++order;
    EXPECT_EQ(order_of(permutation), std::to_string(order));
  }
}

TEST(Permutation, AnOrderCanPass64Bits) {
  Permutation permutation;
  for (const std::uint32_t prime : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53}) {
    const std::uint32_t first = permutation.size();
    for (std::uint32_t i = 1; i <= prime; ++i) permutation.push_back(first + i % prime);
  }
  EXPECT_EQ(order_of(permutation), "32589158477190044730");
}

TEST(Permutation, BadTextSaysWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"0,1,2,3,4,5,6,6", "destination 6 is repeated"},
      {"(0 1", "malformed cycle"},
      {"(0 (1))", "malformed cycle"},
      {"0 1)", "malformed cycle"},
      {"(0 1)(1 2)", "1 is repeated"},
      {"(0 8)", "8 is out of range"},
      {"0,1", "give 8"},
      {"shufle", "did you mean 'shuffle'"},
      {"cube_3", "bits 0 to 2"},
      {"transpose", "square"},
      {"shuffle^x", "not a power"}};
  for (const auto& bad : cases)
    EXPECT_THAT(error_of([&] { of8(bad.first); }), HasSubstr(bad.second));
  EXPECT_THAT(error_of([] { parse_permutation("shuffle", 6); }), HasSubstr("power of two"));
}

}  // namespace
}  // namespace weft::test
