#include "base/process.hpp"

#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(Process, AMissingProgramNamesItsPackage) {
  EXPECT_THAT(error_of<ToolError>([] { Process({"weft-no-such-program"}, "some-package"); }),
              HasSubstr("'some-package'"));
}

TEST(Process, AReaderThatExitsEarlyIsAFailureAndNotASignal) {
  Process reader({"true"}, "coreutils");
  reader.write(std::string(1 << 20, 'x'));
  EXPECT_FALSE(reader.wait().succeeded);
}

}  // namespace
}  // namespace weft::test
