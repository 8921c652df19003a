#include "base/files.hpp"

#include <weft/base/file_guard.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(Files, AnUnfinishedFileLeavesTheOldOneAndNothingElse) {
  const ScratchFolder folder;
  write_file(folder / "out", "old");
  OutputFile(folder / "out").write("new");
  EXPECT_EQ(read_file(folder / "out"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, FailuresNameThePathAndTheCause) {
  const ScratchFolder folder;
  EXPECT_THAT(error_of([&] { write_file(folder / "missing/out", "x"); }),
              AllOf(HasSubstr("missing/out"), HasSubstr("No such file")));
  EXPECT_THAT(error_of([&] { read_file(folder.path()); }), HasSubstr("is a folder"));
}

TEST(Files, AGuardKnowsAFileUnderAnyOfItsNames) {
  const ScratchFolder folder;
  write_file(folder / "in.svg", "<svg/>");
  make_folder(folder / "below");
  std::filesystem::create_symlink("in.svg", folder / "link.svg");
  std::filesystem::create_symlink("new.svg", folder / "ahead.svg");
  const auto draw = [&](const char* name) {
    return error_of([&] { write_file(folder / name, "<svg></svg>", FileKind::svg); });
  };
  {
    const FileGuard guard;
    read_file(folder / "in.svg");
    for (const char* name : {"in.svg", "below/../in.svg", "link.svg"})
      EXPECT_THAT(draw(name), HasSubstr("is an input")) << name;
    EXPECT_EQ(draw("ahead.svg"), "no error");
    EXPECT_THAT(draw("new.svg"), HasSubstr("another output"));
  }
  EXPECT_EQ(read_file(folder / "in.svg"), "<svg/>");
  EXPECT_EQ(draw("in.svg"), "no error");
}

}  // namespace
}  // namespace weft::test
