#include "base/files.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

constexpr const char* kDump = "weft sim omega:2 --cycles 20 --waves a.vcd";

TEST(WaveLayout, IsRenewedUntilTheUserEditsIt) {
  const ScratchFolder folder;
  type_in(folder, "weft sim ring:3 --cycles 20 --waves a.vcd");
  EXPECT_THAT(type_in(folder, kDump).output, HasSubstr("gtkwave a.gtkw"));
  EXPECT_THAT(read_file(folder / "a.gtkw"), HasSubstr("switch states"));

  const std::string edited = read_file(folder / "a.gtkw") + "-my own rows\n";
  write_file(folder / "a.gtkw", edited);
  write_file(folder / "weft-flit-kind.txt", "my own colours");
  EXPECT_THAT(type_in(folder, kDump).output,
              AllOf(HasSubstr("a.gtkw is kept"), HasSubstr("gtkwave a.weft.gtkw")));
  EXPECT_EQ(read_file(folder / "a.gtkw"), edited);
  EXPECT_EQ(read_file(folder / "weft-flit-kind.txt"), "my own colours");
}

TEST(WaveWriter, NamesTheCyclesOfADumpThatSkipsIdleOnes) {
  const ScratchFolder folder;
  write_file(folder / "t.csv", "cycle,source,destination,size\n0,0,1,1\n700,1,0,1\n");
  const Ran ran = type_in(folder, "weft sim omega:2 --trace t.csv --waves a.vcd");
  EXPECT_THAT(ran.output, HasSubstr("Waves of cycles 0 to 70"));
  // Times in a dump only rise.
  EXPECT_EQ(type_in(folder, "sed -n 's/^#//p' a.vcd | sort -ncu").status, 0);
}

}  // namespace
}  // namespace weft::test
