#include <fmt/core.h>

#include "base/files.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

using ::testing::Not;

TEST(SynthAndProve, RefuseWhatTheyCannotDo) {
  const ScratchFolder folder;
  for (const auto& [line, message] :
       {std::pair{"weft synth torus:64x64 --unit network", "--unit element"},
        {"weft synth omega:8 --unit all", "element or network"},
        {"weft synth omega:8 --seeds 1000", "--seeds"},
        {"weft prove omega:8 --only fifo", "no proof 'fifo'"},
        {"weft prove omega:256 --only delivery", "64 ports"}}) {
    const Ran ran = type_in(folder, line);
    EXPECT_EQ(ran.status, 2) << line;
    EXPECT_THAT(ran.output, HasSubstr(message));
  }
}

TEST(SynthAndProve, NeverPassWithAMissingOrBrokenTool) {
  const ScratchFolder folder;
  const auto with_tool = [&](const std::string& tool, const std::string& body,
                             const std::string& line) {
    const std::filesystem::path path = folder / "bin" / tool;
    make_folder(folder / "bin");
    write_file(path, "#!/bin/sh\n" + body + '\n');
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    const Ran ran = type_in(folder, "WEFT_CACHE=cache PATH=\"$PWD/bin:$PATH\" " + line);
    std::filesystem::remove(path);
    EXPECT_EQ(ran.status, 2) << tool << ": " << body;
    EXPECT_THAT(ran.output, AllOf(HasSubstr(tool), Not(HasSubstr("PASS")))) << body;
  };
  const std::string proof = "weft prove omega:2 --width 1 --only states";
  const std::string synthesis = "weft synth omega:2 --width 1 --seeds 1";
  for (const char* body : {"exit 0", "echo broken; exit 1"}) {
    with_tool("yosys", body, proof);
    with_tool("yosys", body, synthesis);
    with_tool("z3", body, proof);
    with_tool("nextpnr-ice40", body, synthesis);
  }
  // A cell that nextpnr does not know says nothing of the design's size.
  with_tool("nextpnr-ice40",
            "[ $1 = --version ] || { echo \"Unable to place cell 'u', no BELs remaining to "
            "implement cell type 'other'\"; exit 1; }",
            synthesis);
  with_tool("z3", "echo unknown; cat >/dev/null", proof);
  for (const std::string& line : {proof, synthesis}) {
    const Ran ran = type_in(folder, fmt::format("PATH=$(dirname \"$(command -v weft)\") {}", line));
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.output, HasSubstr("install the 'yosys' package"));
  }
}

}  // namespace
}  // namespace weft::test
