#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "formats/text/text_file.hpp"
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

TEST(Files, AnUnfinishedFileLeavesTheOldOneAndNothingElse) {
  const ScratchFolder folder;
  write_file(folder / "out", "old");
  OutputFile(folder / "out").write("new");
  EXPECT_EQ(read_text_file(folder / "out"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, FailuresNameThePathAndTheCause) {
  const ScratchFolder folder;
  EXPECT_THAT(error_of([&] { write_file(folder / "missing/out", "x"); }),
              AllOf(HasSubstr("missing/out"), HasSubstr("No such file")));
  EXPECT_THAT(error_of([&] { read_text_file(folder.path()); }), HasSubstr("is a folder"));
  write_file(folder / "wide", std::string("\xFF\xFEv\0", 4));
  EXPECT_THAT(error_of([&] { read_text_file(folder / "wide"); }), HasSubstr("UTF-16"));
}

TEST(Process, AMissingProgramNamesItsPackage) {
  EXPECT_THAT(error_of([] { Process({"weft-no-such-program"}, "some-package"); }),
              HasSubstr("'some-package'"));
}

TEST(Process, AReaderThatExitsEarlyIsAFailureAndNotASignal) {
  Process reader({"true"}, "coreutils");
  reader.write(std::string(1 << 20, 'x'));
  EXPECT_FALSE(reader.wait().succeeded);
}

}  // namespace
}  // namespace weft::test
