#include "base/text.hpp"

#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(Text, ReadsWholeNumbersInThreeBases) {
  EXPECT_EQ(parse_unsigned(" 42 "), 42U);
  EXPECT_EQ(parse_unsigned("0b101"), 5U);
  EXPECT_EQ(parse_unsigned("0XfF"), 255U);
  for (const char* bad : {"", "-1", "1.5", "0b", "0b2", "4 4", "18446744073709551616"})
    EXPECT_FALSE(parse_unsigned(bad)) << bad;
}

TEST(Text, AShellReadsAQuotedLineBackUnchanged) {
  const std::string nasty = "a b'c\"$(echo d)`e`;*";
  EXPECT_EQ(type_in(ScratchFolder(), shell_line({"printf", "[%s]", nasty, ""})).output,
            "[" + nasty + "][]");
}

}  // namespace
}  // namespace weft::test
