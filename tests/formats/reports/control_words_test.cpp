#include "formats/reports/control_words.hpp"

#include "fabric/switch_fabric.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(ControlWords, HaveStage0AndSwitch0InTheLowBits) {
  const SwitchFabric omega(fabric_of("omega:4"));
  const Settings settings = parse_settings(omega, "SU XL");
  EXPECT_EQ(control_word_hex(omega.control_map().pack(settings)), "8d");
  for (const char* text : {"0x8d", "8D", "0b1000_1101", "// one word\r\n8d\r\n", "s u, x l"})
    EXPECT_EQ(parse_settings(omega, text), settings) << text;
  EXPECT_EQ(parse_settings(omega, "0b"), parse_settings(omega, "SS LU"));
  EXPECT_THAT(error_of([&] { parse_settings(omega, "0x18d"); }), HasSubstr("wider"));
  EXPECT_THAT(error_of([&] { parse_settings(omega, "SSS"); }), HasSubstr("give 4"));
  EXPECT_THAT(
      error_of([&] { parse_settings(SwitchFabric(fabric_of("omega:4 control=stage")), "SX SS"); }),
      HasSubstr("share a control bit"));
}

}  // namespace
}  // namespace weft::test
