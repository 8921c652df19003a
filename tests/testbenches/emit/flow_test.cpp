// weft in a user's RTL flow: AXI4-Stream, the testbench that needs no weft, and port maps.
#include <fmt/core.h>

#include <map>
#include <weft/formats/json.hpp>
#include <weft/systemc/systemc_circuit.hpp>
#include <weft/testbenches/cosim.hpp>

#include "base/files.hpp"
#include "check/route_trace.hpp"
#include "fabric/switch_fabric.hpp"
#include "formats/text/text_file.hpp"
#include "pins/axi_stream.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

using ::testing::Not;

class Flow : public ::testing::Test {
 protected:
  std::string run(const std::string& line, int status = 0) {
    const Ran ran = type_in(folder, line);
    EXPECT_EQ(ran.status, status) << line << '\n' << ran.output;
    return ran.output;
  }
  void edit(const std::string& file, const std::string& before, const std::string& after) {
    write_file(folder / file, replaced(read_text_file(folder / file), before, after));
  }

  ScratchFolder folder;
};

TEST_F(Flow, AxiStreamTerminalsRunInLockStep) {
  for (const char* fabric :
       {"baseline:8 --routing xor-tag --stage-registers --width 72", "line:3 --depth 2 --width 8"})
    EXPECT_THAT(run(fmt::format("weft cosim {} --axi-stream --cycles 4000", fabric)),
                HasSubstr("in order"));
}

TEST_F(Flow, AWrongTidIsCaught) {
  run("weft rtl omega:2 --axi-stream -o rtl");
  edit("rtl/weft_axis_terminals.sv", "= out_data_i[t*InnerWidth+:OutIdWidth];",
       "= out_data_i[t*InnerWidth+:OutIdWidth] & 2;");
  EXPECT_THAT(run("weft cosim --rtl rtl", 1), HasSubstr("gives TID"));
}

TEST(AxiStream, TurnsTdestIntoTheTagOfEachFamily) {
  for (const std::string& name : staged_families(4)) {
    for (const char* routing : {"destination-tag", "xor-tag"}) {
      const Fabric fabric = fabric_of(fmt::format("{} routing={} axi-stream", name, routing));
      const AxisRoutes routes(fabric);
      for (std::uint32_t pair = 0; pair < 256; ++pair) {
        Tag tag = routes.offsets[pair / 16];
        for (std::uint32_t bit = 0; bit < 4; ++bit) tag ^= routes.terms[bit] * bit_at(pair, bit);
        EXPECT_THAT(reached_by(fabric.staged(), fabric.tag_kind(), Node{pair / 16}, tag, 0),
                    ElementsAre(Node{pair % 16}));
      }
    }
  }
}

TEST(AxiStream, RefusesFabricsThatWouldBreakTheProtocol) {
  for (const auto& [text, fix] :
       std::map<std::string, std::string>{{"torus:4x4 vcs=4", "use --vcs 2"},
                                          {"mesh:4x4 routing=adaptive", "one route"},
                                          {"omega:8 width=12", "whole bytes"},
                                          {"omega:8 on-conflict=drop", "retry"},
                                          {"omega:8 broadcast", "one destination"},
                                          {"omega:8 control=stage", "--control self"}}) {
    const Fabric fabric = fabric_of(text + " axi-stream");
    EXPECT_THAT(error_of([&] { AxisRoutes{fabric}; }), HasSubstr(fix)) << text;
  }
}

// Make cannot work in a folder with a space in its name, so the simulator is built in another.
TEST_F(Flow, TheTestbenchPassesAloneAndFindsPlantedBugs) {
  run("weft rtl line:3 --axi-stream --depth 2 --width 8 -o rtl");
  // One build has every bug, each behind a plusarg.
  const std::string file = "rtl/weft_axis_terminals.sv";
  const auto when = [](const char* bug) {
    return fmt::format("($test$plusargs(\"{}\") && s_axis_tdata[3:0] == 5)", bug);
  };
  edit(file, "s_axis_tvalid[t] && known;", "s_axis_tvalid[t] && known && !" + when("lose") + ';');
  edit(file, "] = route;", "] = $test$plusargs(\"misroute\") ? route & 1 : route;");
  edit(file, "s_axis_tdata[t*DataWidth+:DataWidth], NumberWidth'(t),",
       "s_axis_tdata[t*DataWidth+:DataWidth] ^ {" + when("flip") +
           ", 7'b0}, $test$plusargs(\"tid\") ? 2'd0 : 2'(t),");
  edit(file, "assign known = ", "assign known = !($test$plusargs(\"swallow\") && dest == 2) && ");
  run("work=$(mktemp -d) && cp rtl/* $work && cd $work && verilator --binary --assert "
      "-fno-const-bit-op-tree -Wno-lint -F "
      "testbench.f -o testbench "
      "-MAKEFLAGS 'OPT_FAST=-O0 OPT_GLOBAL=-O0' && cp obj_dir/testbench \"$OLDPWD\" && rm -r "
      "$work");
  EXPECT_THAT(run("./testbench"), HasSubstr("PASS"));
  for (const auto& [bug, message] :
       std::map<std::string, std::string>{{"lose", "FAIL"},
                                          {"misroute", "arrived at"},
                                          {"flip", "corrupt"},
                                          {"tid", "TID is wrong"},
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
  const std::string core = read_text_file(folder / "rtl" / json["core"].get<std::string>());
  EXPECT_THAT(core, AllOf(::testing::StartsWith("CAPI=2:"), HasSubstr("toplevel: ring_tb")));
  EXPECT_EQ(run("sed -n 's/^ *- //p' rtl/ring.core"), read_text_file(folder / "rtl/testbench.f"));
}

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
  run("chmod +x bin/verilator");
  const std::string setup = R"(export PATH="$PWD/bin:$PATH" BUILDS="$PWD/builds"; )";
  // The folder's name is new, and so the cache does not have this design.
  write_file(folder / "my switch.v", "// " + folder.path().string() + '\n' + kBareSwitch);
  EXPECT_EQ(occurrences(run(setup + cosim + ">first & " + cosim + "; wait; cat first"), "PASS"), 2);
  EXPECT_EQ(read_text_file(folder / "builds"), "\n");

  const std::string cached = "REFUSE=yes " + cosim;
  EXPECT_THAT(run(setup + cached), HasSubstr("PASS"));
  EXPECT_THAT(run(setup + "SUFFIX=newer " + cached, 2), HasSubstr("built again"));
  edit("map.toml", "W=3", "W=03");
  EXPECT_THAT(run(setup + cached, 2), HasSubstr("built again"));
  edit("map.toml", "W=03", "W=3");
  edit("my switch.v", "state == 0", "!state");
  EXPECT_THAT(run(setup + cached, 2), HasSubstr("built again"));
}

// The model, with its inputs or outputs tampered with.
class Tampered final : public Circuit {
 public:
  using Change = std::function<void(Snapshot&)>;

  Tampered(const Fabric& fabric, Change before, Change after)
      : model_(make_systemc_circuit(fabric)),
        before_(std::move(before)),
        after_(std::move(after)) {}

  void set_switches(const Settings& settings) override { model_->set_switches(settings); }
  void settle(Snapshot& snapshot) override {
    Snapshot inner = snapshot;
    if (before_) before_(inner);
    model_->settle(inner);
    for (std::size_t node = 0; node < inner.inputs.size(); ++node) {
      snapshot.inputs[node].back = inner.inputs[node].back;
      inner.outputs[node].back = snapshot.outputs[node].back;
      inner.outputs[node].flit.packet = 0;
    }
    snapshot.outputs = inner.outputs;
    if (after_) after_(snapshot);
  }
  void probe(Snapshot& /*snapshot*/) override {}
  void clock() override { model_->clock(); }

 private:
  std::unique_ptr<Circuit> model_;
  Change before_;
  Change after_;
};

std::string delivery_fault(const std::string& text, const Tampered::Change& before = {},
                           const Tampered::Change& after = {}, bool ordered = true) {
  const Description description = described(text + " cycles=2000");
  const Fabric fabric = description.fabric();
  Tampered circuit(fabric, before, after);
  const CosimResult result = check_delivery(
      fabric, circuit, {description.workload, {}, nullptr, {}, {Compared::deliveries, ordered}});
  return result.fault.value_or(result.packets_delivered > 50 ? "none" : "too few packets");
}

TEST(Delivery, AcceptsSoundFabricsOfAnyWidth) {
  for (const char* text :
       {"torus:3x3", "ring:4 width=1", "omega:8 width=3 stage-registers broadcast",
        "torus:3x3 multicast width=100", "benes:8 control=switch stage-registers"})
    EXPECT_EQ(delivery_fault(text), "none") << text;
  EXPECT_EQ(delivery_fault("mesh:4x4 routing=adaptive", {}, {}, false), "none");
}

TEST(Delivery, FindsEachKindOfFault) {
  EXPECT_THAT(delivery_fault("mesh:4x4 routing=adaptive"), HasSubstr("out of order"));
  EXPECT_THAT(delivery_fault("ring:4", [](Snapshot& view) { view.inputs[1].flit.tag |= 1; }),
              HasSubstr("misrouted"));
  EXPECT_THAT(delivery_fault("ring:4", {}, [](Snapshot& view) { view.outputs[2].valid = 0; }),
              HasSubstr("was lost"));
  EXPECT_THAT(
      delivery_fault("ring:4", {}, [](Snapshot& view) { view.outputs[2].flit.data[0] |= 64; }),
      HasSubstr("corrupt"));
  int cycle = 0;
  const auto ignores_ready_once = [&](Snapshot& view) {
    if (++cycle % 50 == 0) view.outputs[0].back = 0;
  };
  EXPECT_THAT(delivery_fault("ring:4 packet-flits=1", ignores_ready_once), HasSubstr("duplicate"));
}

TEST(RouteTrace, FindsTheStageThatReadsAWrongBitInEachFamily) {
  for (const std::string& name : staged_families(4, false)) {
    for (std::uint32_t stage = 0; stage < 4; ++stage) {
      const Fabric fabric =
          fabric_of(name + (stage % 2 == 0 ? " routing=xor-tag" : " stage-registers"));
      const std::uint32_t other = (stage + 1) % 4;
      const auto misread = [&](Snapshot& view) {
        for (LinkState& input : view.inputs)
          input.flit.tag = (input.flit.tag & ~(1U << stage)) | bit_at(input.flit.tag, other)
                                                                   << stage;
      };
      Tampered circuit(fabric, misread, {});
      const RouteTrace trace = trace_routes(fabric, circuit, nullptr);
      EXPECT_EQ(trace.astray, 128U) << name;
      EXPECT_THAT(trace.stages, ElementsAre(stage)) << name;
      EXPECT_THAT(trace.findings.back(), HasSubstr(fmt::format("acts on bit {} of the tag", other)))
          << name;
    }
  }
}

}  // namespace
}  // namespace weft::test
