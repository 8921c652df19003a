// Users' own modules, behind port maps.
#include "formats/text/json.hpp"
#include "testbenches/flow.hpp"

namespace weft::test {
namespace {

// A switch as a student writes it: Verilog-2001, a port for each terminal, no handshake and no
// clock.
constexpr const char* kBareSwitch = R"(`include "sub/states.vh"
module bare #(parameter W = 1) (input en, input [1:0] state, input v0, v1, input [W-1:0] d00_i, d01_i,
                                output idle0, idle1, output [W-1:0] q [1:0]);
  wire upper_takes_lower = state == `EXCHANGE || state == `LOWER;
  wire lower_takes_lower = state == 0 || state == `LOWER;
  assign {idle0, q[0]} = upper_takes_lower ? {!(v1 & en), d01_i} : {!(v0 & en), d00_i};
  assign {idle1, q[1]} = lower_takes_lower ? {!(v1 & en), d01_i} : {!(v0 & en), d00_i};
endmodule
)";

constexpr const char* kBareMap = R"(module = "bare"
sources = "my switch.v"
parameters = ["W=3"]
defines = ["EXCHANGE=2'b01"]
ties = ["en=1"]
control = "state"
in-valid = "v{}"
in-data = "d{:02}_i"
out-valid = "!idle{}"
out-data = "q[1:0]"
clock = false
reset = false
)";

class PortMaps : public Flow {
 protected:
  PortMaps() {
    make_folder(folder / "sub");
    write_file(folder / "sub/states.vh", "`define LOWER 3\n");
    write_file(folder / "my switch.v", kBareSwitch);
    write_file(folder / "map.toml", kBareMap);
  }

  const std::string cosim = "weft cosim omega:2 --control switch --width 3 --map map.toml ";
};

TEST_F(PortMaps, DescribeAnyStyleOfPort) {
  for (const char* check : {"cycle", "delivery"}) {
    const Json json = Json::parse(run(cosim + "--json --check " + check));
    EXPECT_EQ(json["mismatches"], 0);
    EXPECT_GT(json["packets_delivered"], 500);
  }
  write_file(folder / "sub/states.vh", "`define LOWER 2\n");
  EXPECT_THAT(run(cosim, 1), HasSubstr("FAIL: mismatch"));
  EXPECT_THAT(run(cosim + "--check delivery", 1), HasSubstr("FAIL: fault"));
}

TEST_F(PortMaps, NameTheLineOfAMistake) {
  EXPECT_THAT(
      run(cosim + "--width 4", 2),
      HasSubstr("map.toml:10: out-data: bare needs an output q of 4 bits for each terminal"));
  write_file(folder / "map.toml",
             replaced(replaced(kBareMap, "en=1", "state=0"), "\"state\"", "\"en\""));
  EXPECT_THAT(run(cosim, 2),
              HasSubstr("map.toml:6: control: the bits of en are 1, and omega:2 needs 2"));
  struct Mistake {
    const char *before, *after, *message;
  };
  for (const auto& [before, after, message] :
       {Mistake{"\"state\"", "\"stat\"", "map.toml:6"},
        {"\"bare\"", "\"bear\"", "map.toml:1"},
        {"reset", "# ", "reset = false if the module has none"},
        {"in-valid", "in-vaild", "did you mean"},
        {"in-valid", "# ", "the key 'in-valid' is missing"},
        {"control", "in-mask = \"m\"\ncontrol", "map.toml:6: in-mask: omega:2 has no such signal"},
        {"v{}", "v); $system(", "map.toml:7: in-valid"},
        {"W=3", "W=3) x(", "map.toml:3: parameters"},
        {"q[1:0]", "q[8]", "an entry for each of its 2 terminals"},
        {"my switch.v", "gone.v", "map.toml:2: sources: 'gone.v' is not a file"},
        {"module", "version = 2\nmodule", "upgrade weft"}}) {
    write_file(folder / "map.toml", replaced(kBareMap, before, after));
    EXPECT_THAT(run(cosim, 2), HasSubstr(message));
  }
}

TEST_F(PortMaps, ShareOneBuildUntilAnInputOfItChanges) {
  // Verilator, behind a script that counts builds, and can refuse them or claim another version.
  make_folder(folder / "bin");
  write_file(folder / "bin/verilator", R"(#!/bin/sh
[ "$1" = --version ] && echo "$SUFFIX"
[ "$1" = --cc ] && echo >>"$BUILDS" && [ "$REFUSE" ] && echo "built again" && exit 1
PATH=${PATH#*:} exec verilator "$@"
)");
  // And the compiler, behind one that has it say which headers it reads.
  write_file(folder / "bin/c++", R"(#!/bin/sh
PATH=${PATH#*:} exec c++ -H "$@" 2>>"$BUILDS.headers"
)");
  run("chmod +x bin/*");
  const std::string setup = R"(export PATH="$PWD/bin:$PATH" BUILDS="$PWD/builds"; )";
  // The folder's name is new, and so the cache does not have this design.
  write_file(folder / "my switch.v", "// " + folder.path().string() + '\n' + kBareSwitch);
  EXPECT_EQ(occurrences(run(setup + cosim + ">first & " + cosim + "; wait; cat first"), "PASS"), 2);
  EXPECT_EQ(read_file(folder / "builds"), "\n");
  if (run("c++ --version").find("clang") == std::string::npos) {
    EXPECT_THAT(read_file(folder / "builds.headers"), HasSubstr("! prelude.hpp.gch"));
  }

  const std::string cached = "REFUSE=yes " + cosim;
  EXPECT_THAT(run(setup + cached), HasSubstr("PASS"));
  EXPECT_THAT(run(setup + "SUFFIX=newer " + cached, 2), HasSubstr("built again"));
  edit("map.toml", "W=3", "W=03");
  EXPECT_THAT(run(setup + cached, 2), HasSubstr("built again"));
  edit("map.toml", "W=03", "W=3");
  edit("my switch.v", "state == 0", "!state");
  EXPECT_THAT(run(setup + cached, 2), HasSubstr("built again"));
}

}  // namespace
}  // namespace weft::test
