#include "emit/rtl_value.hpp"

#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(RtlValue, HasEntryZeroInTheLowBitsOfALiteral) {
  EXPECT_EQ(one_literal(RtlTable{3, {1, 6}}), "6'b110001");
  EXPECT_EQ(one_literal(RtlTable{32, {4, 0xab}}), "64'h000000ab00000004");
  EXPECT_EQ(one_literal(RtlRows{"router", {rtl_bits(1, 33), rtl_bits(3, 2)}}), "35'h600000001");
  EXPECT_EQ(one_literal(RtlZeros()), "0");
}

TEST(RtlValue, CutsAWideVectorIntoPiecesInASource) {
  RtlBits bits(257);
  bits[0] = bits[256] = true;
  EXPECT_EQ(source_text(bits), "{1'b1,\n         256'h" + std::string(63, '0') + "1}");
}

}  // namespace
}  // namespace weft::test
