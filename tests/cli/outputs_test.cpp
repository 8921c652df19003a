#include <fmt/core.h>

#include <map>

#include "base/files.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

using Contents = std::map<std::string, std::string>;

Contents contents_of(const ScratchFolder& folder) {
  Contents files;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
    files[entry.path().filename()] = read_file(entry);
  return files;
}

// Each command writes the file that its last word names.
const std::vector<std::string> kWriters{
    "info mesh:2x2 --svg a.svg",
    "load mesh:2x2 --dot a.dot",
    "info mesh:2x2 --graphml a.graphml",
    "route omega:4 1:2 --control-words a.hex",
    "sim mesh:2x2 --cycles 99 --record a.csv",
    "sim mesh:2x2 --cycles 99 --record a.csv.gz",
    "sim omega:2 --cycles 9 --waves a.vcd",
    "sim omega:2 --cycles 9 --waves a.fst",
    "sweep mesh:2x2 --no-search --load 0.1 --cycles 99 --csv runs.csv",
    "sweep mesh:2x2 --no-search --load 0.1 --cycles 99 --html a.html"};

TEST(Outputs, ReplaceTheirOwnKindWithItsModeAndNothingElse) {
  using std::filesystem::perms;
  for (const std::string& writer : kWriters) {
    const ScratchFolder folder;
    const auto file = folder / writer.substr(writer.rfind(' ') + 1);
    ASSERT_EQ(type_in(folder, "weft " + writer).status, 0) << writer;
    permissions(file, perms::owner_read | perms::owner_write);
    EXPECT_EQ(type_in(folder, "weft " + writer).status, 0) << writer;
    EXPECT_EQ(status(file).permissions(), perms::owner_read | perms::owner_write) << writer;

    write_file(file, "topology = \"mesh:2x2\"\n");
    const Contents before = contents_of(folder);
    const Ran ran = type_in(folder, "weft " + writer);
    EXPECT_EQ(ran.status, 2) << writer;
    EXPECT_THAT(ran.output, HasSubstr("exists and is not"));
    EXPECT_EQ(contents_of(folder), before) << writer;
  }
}

TEST(Outputs, ThatClashAreRefusedBeforeAnyIsWritten) {
  const ScratchFolder folder;
  ASSERT_EQ(type_in(folder,
                    "weft sim mesh:2x2 --cycles 99 --record a.csv && ln -s a.csv link.csv && "
                    "weft route omega:4 1:2 --control-words words.hex")
                .status,
            0);
  const Contents before = contents_of(folder);
  for (const auto& [line, message] :
       {std::pair{"sim mesh:2x2 --trace a.csv --record a.csv", "is an input"},
        {"sim mesh:2x2 --trace link.csv --record ./a.csv", "is an input"},
        {"sweep mesh:2x2 --trace a.csv --csv a.csv", "a.csv"},
        {"route omega:4 --settings @words.hex --control-words words.hex", "is an input"},
        {"sweep mesh:2x2 --csv x --html x", "--csv goes there too"},
        {"info mesh:2x2 --svg new.svg --dot a.csv", "not a Graphviz graph"},
        {"info mesh:2x2 --svg new.svg --dot missing/a.dot", "No such file"},
        {"info mesh:2x2 --svg - --dot /dev/stdout", "--svg goes there too"},
        {"info mesh:2x2 --svg - --json", "standard output"},
        {"sim omega:2 --waves-from 5", "add --waves"}}) {
    const Ran ran = type_in(folder, std::string("weft ") + line);
    EXPECT_EQ(ran.status, 2) << line;
    EXPECT_THAT(ran.output, HasSubstr(message)) << line;
    EXPECT_EQ(contents_of(folder), before) << line;
  }
}

TEST(Outputs, ADashIsStandardOutputWithNothingElseInIt) {
  const ScratchFolder folder;
  const Ran ran = type_in(
      folder, "weft info ring:3 --dot named >/dev/null; weft info ring:3 --dot - | cat >piped");
  EXPECT_THAT(ran.output, HasSubstr("diameter"));
  const std::string graph = read_file(folder / "named");
  EXPECT_EQ(contents_of(folder), (Contents{{"named", graph}, {"piped", graph}}));
}

TEST(Outputs, AnInterruptedRunLeavesTheOldFileAndNoOther) {
  const ScratchFolder folder;
  write_file(folder / "run.csv", "# weft trace version 1\n");
  const Ran ran = type_in(folder,
                          "weft sim mesh:8x8 --cycles 1e11 --record run.csv & "
                          "until [ -s run.csv.*.partial ]; do sleep 0.01; done; kill $!; wait; "
                          "echo * holds $(cat run.csv)");
  EXPECT_THAT(ran.output, HasSubstr("run.csv holds # weft trace"));
  EXPECT_EQ(occurrences(ran.output, "partial"), 0);
}

TEST(Outputs, AFullDiskIsAnErrorThatLeavesNoFile) {
  for (const char* request :
       {"sim mesh:8x8 --cycles 9000 --record out.csv", "sim mesh:4x4 --cycles 900 --waves out.vcd",
        "sim mesh:8x8 --cycles 900 --waves out.fst", "info mesh:30x30 --svg out.svg",
        "sweep mesh:3x3 --cycles 99 --html out.html"}) {
    const Ran ran = type_in(
        ScratchFolder(),
        fmt::format("(ulimit -f 64; WEFT_CACHE=cache weft {}); echo status $?; ls", request));
    EXPECT_THAT(ran.output, AllOf(HasSubstr("status 2"), HasSubstr("cannot "))) << request;
    EXPECT_EQ(occurrences(ran.output, "\nout.") + occurrences(ran.output, "\nweft-"), 0)
        << ran.output;
  }
}

}  // namespace
}  // namespace weft::test
