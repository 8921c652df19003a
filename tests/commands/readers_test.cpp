#include <fmt/core.h>

#include "base/files.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(Inputs, ASweepReadsAPipeForEachOfItsRuns) {
  const ScratchFolder folder;
  write_file(folder / "trace", "0,0,1,1\n9,1,0,2\n");
  write_file(folder / "traffic-matrix", "0 1\n2 0\n");
  for (const std::string option : {"trace", "traffic-matrix"}) {
    const std::string sweep =
        "weft sweep line:2 --depth 2,4 --load 0.1 --no-search --csv - --" + option;
    const Ran piped = type_in(folder, fmt::format("cat {} | {} /dev/stdin", option, sweep));
    EXPECT_EQ(piped.status, 0) << piped.output;
    EXPECT_THAT(piped.output, AllOf(HasSubstr("depth=2"), HasSubstr("depth=4")));
  }
}

TEST(Inputs, APipeNeedsNoEndIfTheRunHasOne) {
  const Ran ran =
      type_in(ScratchFolder(),
              "seq -f '%.0f,0,1,1' 0 inf | weft sim line:2 --trace /dev/stdin --cycles 50");
  EXPECT_EQ(ran.status, 0) << ran.output;
}

TEST(Inputs, AFileWithBracesInItsNameIsThatFile) {
  const ScratchFolder folder;
  write_file(folder / "x{1}.toml",
             "# Gr\xF6\xDF"
             "e\ntopology = 'ring:5'\n");
  EXPECT_THAT(type_in(folder, "weft info 'x{1}.toml'").output, HasSubstr("ring:5"));
  EXPECT_EQ(type_in(folder, "weft sweep 'x{1}.toml' --load 0.1 --no-search").status, 0);
}

}  // namespace
}  // namespace weft::test
