// `weft rtl`, and the folders that it writes.
#include <weft/commands/rtl.hpp>

#include "testbenches/flow.hpp"

namespace weft::test {
namespace {

class RtlCommand : public Flow {
 protected:
  std::string listing(const std::string& name) { return run("cd " + name + " && cksum .weft* *"); }
};

TEST_F(RtlCommand, RewritesAFolderFreelyUntilAUserEditsIt) {
  run("weft rtl ring:4 -o d && weft rtl ring:4 --depth 2 -o d && echo '// mine' >d/weft_fifo.sv");
  const std::string before = listing("d");
  EXPECT_THAT(run("weft rtl ring:4 -o d", 2),
              AllOf(HasSubstr("weft_fifo.sv"), HasSubstr("--force")));
  EXPECT_EQ(listing("d"), before);
  run("weft rtl ring:4 -o d --force");
  EXPECT_EQ(read_rtl(fabric_of("ring:4"), folder / "d").sources,
            emit_rtl(fabric_of("ring:4")).sources);
  EXPECT_THAT(error_of([&] { read_rtl(fabric_of("ring:4 vcs=4"), folder / "d"); }),
              AllOf(HasSubstr("'vcs = 2'"), HasSubstr("'vcs = 4'")));
}

TEST_F(RtlCommand, ReplacesAnotherFabricOnlyByForceAndThenWhole) {
  run("weft rtl torus:4x4 --unit element -o d && weft rtl omega:8 -o fresh && "
      "echo mine | tee d/notes.txt >fresh/notes.txt");
  const std::string before = listing("d");
  EXPECT_THAT(run("weft rtl omega:8 -o d", 2), AllOf(HasSubstr("torus:4x4"), HasSubstr("--force")));
  EXPECT_EQ(listing("d"), before);
  run("weft rtl omega:8 -o d --force");
  EXPECT_EQ(listing("d"), listing("fresh"));
}

TEST_F(RtlCommand, LeavesNoFileOfAnEarlierNameOrOption) {
  run("weft rtl omega:4 --top one --axi-stream -o d && weft rtl omega:4 --top two -o d && "
      "weft rtl omega:4 --top two -o fresh");
  EXPECT_EQ(listing("d"), listing("fresh"));
  run("echo '// mine' >>d/two.sv");
  EXPECT_THAT(run("weft rtl omega:4 --top three -o d", 2), HasSubstr("two.sv"));
}

TEST_F(RtlCommand, FollowsAndKeepsTheDescriptionInItsOwnFolder) {
  run("weft rtl ring:4 -o d");
  const std::string mine = "# mine\ntopology = \"omega:4\"\nwidth = 8\n";
  write_file(folder / "d/fabric.toml", mine);
  for (const char* force : {"", " --force"}) {
    run(std::string("weft rtl d/fabric.toml -o d") + force);
    const std::string before = listing("d");
    run(std::string("weft rtl d/fabric.toml --width 16 -o d") + force, 2);
    EXPECT_EQ(listing("d"), before);
    EXPECT_EQ(read_file(folder / "d/fabric.toml"), mine);
  }
  EXPECT_EQ(read_rtl(fabric_of("omega:4 width=8"), folder / "d").sources,
            emit_rtl(fabric_of("omega:4 width=8")).sources);
  EXPECT_FALSE(std::filesystem::exists(folder / "d/weft_router.sv"));
}

TEST_F(RtlCommand, RefusesAKeywordAsTheTopAndWritesNothing) {
  EXPECT_THAT(run("weft rtl omega:4 --top interconnect -o d", 2), HasSubstr("keyword"));
  EXPECT_FALSE(std::filesystem::exists(folder / "d"));
}

TEST_F(RtlCommand, WritesNoDescriptionOfAGraphThatNoFileGives) {
  // A file numbers ports in the order of the neighbours, and this graph does not.
  GraphBuilder builder(3);
  builder.two_way(0, 2);
  builder.two_way(0, 1);
  Description description;
  description.topology = make_topology("mine", builder.build());
  EXPECT_THAT(run_rtl(description, {folder / "d"}).files,
              ::testing::Not(::testing::Contains("fabric.toml")));
}

}  // namespace
}  // namespace weft::test
