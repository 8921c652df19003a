// The files with which the RTL is used without weft.
#include <fmt/core.h>

#include <map>

#include "formats/text/json.hpp"
#include "testbenches/flow.hpp"

namespace weft::test {
namespace {

using ::testing::Not;

// Make cannot work in a folder with a space in its name, so the simulator is built in another.
TEST_F(Flow, TheTestbenchPassesAloneAndFindsPlantedBugs) {
  run("weft rtl line:3 --axi-stream --depth 2 --width 8 -o rtl");
  // One build has every bug, each behind a plusarg.
  const std::string file = "rtl/weft_axis_terminals.sv";
  const auto when = [](const char* bug) {
    return fmt::format("($test$plusargs(\"{}\") && s_axis_tdata[3:0] == 5)", bug);
  };
  const std::string terminal = "rtl/weft_terminal.sv";
  const std::string lost =
      "!deliverable || ($test$plusargs(\"lose\") && in_data_i[6:3] == 5) || "
      "($test$plusargs(\"swallow\") && in_dest_i == 2)";
  edit(terminal, "head_q ? !deliverable", "head_q ? " + lost);
  edit(terminal, "dropping_q <= !deliverable", "dropping_q <= " + lost);
  edit(terminal, "error_o <= taken", "error_o <= !$test$plusargs(\"silent\") && taken");
  edit(file, "] = route;", "] = $test$plusargs(\"misroute\") && route == 2 ? 0 : route;");
  edit(file, "s_axis_tdata[t*DataWidth+:DataWidth], NumberWidth'(t),",
       "s_axis_tdata[t*DataWidth+:DataWidth] ^ {" + when("flip") +
           ", 7'b0}, $test$plusargs(\"tid\") ? 2'd0 : 2'(t),");
  run("work=$(mktemp -d) && cp rtl/* $work && cd $work && verilator --binary --assert "
      "-fno-const-bit-op-tree -Wno-lint -F "
      "testbench.f -o testbench "
      "-MAKEFLAGS 'OPT_FAST=-O0 OPT_GLOBAL=-O0' && cp obj_dir/testbench \"$OLDPWD\" && rm -r "
      "$work");
  EXPECT_THAT(run("./testbench +verilator+rand+reset+2"),
              AllOf(HasSubstr("PASS"), Not(HasSubstr("Warning"))));
  for (const auto& [bug, message] :
       std::map<std::string, std::string>{{"lose", "FAIL"},
                                          {"misroute", "arrived at"},
                                          {"flip", "corrupt"},
                                          {"tid", "TID is wrong"},
                                          {"silent", "error_o of input"},
                                          {"swallow", "lost packets"}}) {
    const Ran ran = type_in(folder, "ulimit -c 0; ./testbench +" + bug);
    EXPECT_NE(ran.status, 0) << bug;
    EXPECT_THAT(ran.output, AllOf(HasSubstr(message), Not(HasSubstr("PASS")))) << bug;
  }
}

TEST_F(Flow, TheTestbenchAndTheUnitsOfEachKindOfFabricPassLint) {
  for (const char* fabric : {"omega:4 --broadcast", "cube:4 --control switch --width 1",
                             "flip:4 --on-conflict drop --width 70", "omega:4 --axi-stream",
                             "ring:3 --routing valiant --classes 2", "star:3 --multicast"}) {
    run(
        fmt::format("rm -rf rtl && weft rtl {} --unit network -o rtl && verilator --lint-only "
                    "--timing -F rtl/testbench.f && "
                    "verilator --lint-only -F rtl/files.f -f rtl/unit.f",
                    fabric));
  }
}

TEST_F(Flow, TheFuseSocCoreListsFilesThatExist) {
  const Json json = Json::parse(run("weft rtl ring:4 --axi-stream --top ring -o rtl --json"));
  const std::string core = read_file(folder / "rtl" / json["core"].get<std::string>());
  EXPECT_THAT(core, AllOf(::testing::StartsWith("CAPI=2:"), HasSubstr("toplevel: ring_tb")));
  EXPECT_EQ(run("sed -n 's/^ *- //p' rtl/ring.core"), read_file(folder / "rtl/testbench.f"));
}

}  // namespace
}  // namespace weft::test
