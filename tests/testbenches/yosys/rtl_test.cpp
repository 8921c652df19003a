// Proofs, assertions under Verilator, synthesis, and netlists in lock-step.
#include <fmt/core.h>

#include <weft/systemc/systemc_circuit.hpp>
#include <weft/testbenches/rtl_circuit.hpp>

#include "base/files.hpp"
#include "base/resources.hpp"
#include "base/text.hpp"
#include "formats/text/text_file.hpp"
#include "support/support.hpp"
#include "yosys/netlist.hpp"
#include "yosys/netlist_lockstep.hpp"
#include "yosys/prover.hpp"

namespace weft::test {
namespace {

using ::testing::Not;

struct Edit {
  std::string file, before, after;
};

RtlDesign edited(const Fabric& fabric, const Edit& edit) {
  RtlDesign design = emit_rtl(fabric);
  for (SourceFile& file : design.sources) {
    if (file.name == edit.file) file.text = replaced(file.text, edit.before, edit.after);
  }
  return design;
}

ProofResult prove_edited(const std::string& text, const std::string& name, const Edit& edit,
                         const ProverOptions& options = {}) {
  const Fabric fabric = fabric_of(text);
  const std::vector<Proof> proofs = plan_proofs(fabric, edited(fabric, edit));
  return prove(*find_named(proofs, name), options);
}

class Proofs : public ::testing::TestWithParam<std::string> {};

TEST_P(Proofs, HoldForEveryCycleAndReachEveryCover) {
  const Fabric fabric = fabric_of(GetParam());
  for (const Proof& proof : plan_proofs(fabric, library_rtl(fabric))) {
    const ProofResult result = prove(proof);
    EXPECT_EQ(result.verdict, proof.name == "pipeline" ? ProofVerdict::bounded : ProofVerdict::proven)
        << proof.name << ": " << result.detail;
  }
}

INSTANTIATE_TEST_SUITE_P(Fabrics, Proofs,
                         ::testing::Values("omega:4 broadcast stage-registers width=2",
                                           "cube:16 routing=xor-tag on-conflict=drop width=2",
                                           "ring:4 depth=3 hop-cycles=3 width=4",
                                           "bus:2 arbiter=token multicast depth=2 width=1"),
                         test_name);

struct Bug {
  std::string name, fabric, proof;
  Edit edit;
  std::string assertion;
};

class BugBeforeProof : public ::testing::TestWithParam<Bug> {};

TEST_P(BugBeforeProof, FailsItsProofWithATrace) {
  const Bug& bug = GetParam();
  const ProofResult result = prove_edited(bug.fabric, bug.proof, bug.edit);
  EXPECT_EQ(result.verdict, ProofVerdict::failed);
  EXPECT_THAT(result.detail, HasSubstr(bug.assertion));
  EXPECT_THAT(result.trace, AllOf(HasSubstr(" rst_ni $end"), HasSubstr("#10\n")));
}

constexpr const char* kLine = "line:2 vcs=2 depth=2 width=1";
constexpr const char* kOmega = "omega:4 broadcast stage-registers width=2";

std::vector<Bug> bugs() {
  return {
      {"LowerBroadcastGoesStraight",
       "omega:2 width=2",
       "states",
       {"weft_switch.sv", "Exchange || state_i == weft_pkg::LowerBroadcast", "Exchange"},
       "state_joins_the_ports"},
      {"StalledOutputChanges",
       "omega:2 width=2",
       "switch",
       {"weft_switch.sv", "(granted & ~released) |", "(granted & ready & ~released) |"},
       "packets_hold_their_outputs"},
      {"BranchGetsAFlitTwice",
       kOmega,
       "switch",
       {"weft_switch.sv", "granted & ~done_q", "granted"},
       "each_branch_gets_each_flit_once"},
      {"SecondFlitOverwritesTheFirst",
       kOmega,
       "states",
       {"weft_stage_register.sv", "if (older_free_q) older_q", "older_q"},
       "flits_leave_intact_and_in_order"},
      {"GateOpensEarly",
       kOmega,
       "gate",
       {"weft_broadcast_gate.sv", "!busy_i && |", "|"},
       "opens_on_a_clear_network"},
      {"EveryColumnReadsOneTagBit",
       "omega:8",
       "delivery",
       {"weft_staged_network.sv", "Bit = 32'(TagBits[8*c+:8])", "Bit = 0"},
       "flits_leave_only_where_their_tags_say"},
      {"SteeringBitIsStale",
       kOmega,
       "pipeline",
       {"weft_stage_register.sv", "ready_o ? flit_i : newer_q[Width-1:0]", "newer_q[Width-1:0]"},
       "flits_leave_only_where_their_tags_say"},
      {"FrontIsTheWrongSlot",
       kLine,
       "fifo",
       {"weft_fifo.sv", "= slots_q[read_q]", "= slots_q[oldest_q]"},
       "words_leave_intact_and_in_order"},
      {"TwoGrants",
       kLine,
       "arbiter",
       {"weft_arbiter.sv", "!(|(request_i & ahead))", "1'b1"},
       "grants_one_requester"},
      {"FixedPriority",
       kLine,
       "arbiter",
       {"weft_arbiter.sv", "after_winner_q <= after_winner_d;", "after_winner_q <= '0;"},
       "winners_go_last"},
      {"CreditIsLostWhenOneIsSpent",
       "line:2 depth=6 width=1",
       "credits",
       {"weft_credit_counter.sv", "!return_i && (count_q", "(count_q"},
       "credits_are_conserved"},
      {"OutputIgnoresStalls",
       kLine,
       "terminal",
       {"weft_terminal.sv", "(given),", "(out_valid_o),"},
       "output_is_stable"},
      {"HeadTakesABusyVc",
       kLine,
       "router",
       {"weft_input_vc.sv", "~(head_q ? busy_i : '0) & ", ""},
       "packets_do_not_interleave"}};
}

INSTANTIATE_TEST_SUITE_P(Proofs, BugBeforeProof, ::testing::ValuesIn(bugs()),
                         [](const ::testing::TestParamInfo<Bug>& bug) { return bug.param.name; });

TEST(Prover, CallsAProofVacuousWhenItsAssumptionsLeaveNothingToDo) {
  const ProofResult result = prove_edited(
      kLine, "fifo", {"weft_fifo.sv", "!push_i || held_q < CountWidth'(Depth)", "!push_i"});
  EXPECT_EQ(result.verdict, ProofVerdict::vacuous);
  EXPECT_THAT(result.detail, HasSubstr("sees_the_watched_word_leave"));
}

TEST(Prover, NeverPassesABugThatLiesBeyondItsSearch) {
  const Edit late{"weft_arbiter.sv", "endmodule",
                  "logic [7:0] age;\nalways @(posedge clk_i or negedge rst_ni) if (!rst_ni) age <= "
                  "0; else begin age <= age + 1; young : assert (age != 9); end\nendmodule"};
  const ProofResult near = prove_edited(kLine, "arbiter", late, {6});
  EXPECT_EQ(near.verdict, ProofVerdict::undecided);
  EXPECT_TRUE(near.is_fault());
  EXPECT_EQ(prove_edited(kLine, "arbiter", late, {12}).detail, "young in cycle 9");
}

TEST(Assertions, StopACosimulationAndNameThemselves) {
  const Fabric fabric = fabric_of("omega:2 width=2 stage-registers");
  RtlOptions options;
  options.design = edited(fabric, {"weft_stage_register.sv", "valid_o && front_mark", "valid_o"});
  const CosimResult result =
      cosimulate(fabric, *make_systemc_circuit(fabric), *make_rtl_circuit(fabric, options), {});
  EXPECT_THAT(result.fault.value_or("none"), HasSubstr("reports_marks"));
}

struct NetlistCase {
  std::string name, fabric;
  SynthUnit unit;
};

class NetlistLockstep : public ::testing::TestWithParam<NetlistCase> {};

TEST_P(NetlistLockstep, AgreesWithTheModelFromRandomRegisters) {
  const Fabric fabric = fabric_of(GetParam().fabric);
  CosimOptions options;
  options.workload.cycles = 3000;
  const CosimResult result = cosimulate_netlist(fabric, emit_rtl(fabric), GetParam().unit, options);
  EXPECT_EQ(result.fault, std::nullopt);
  EXPECT_GT(result.packets_delivered, 300U);
}

INSTANTIATE_TEST_SUITE_P(
    Units, NetlistLockstep,
    ::testing::Values(NetlistCase{"Switch", kOmega, SynthUnit::element},
                      NetlistCase{"Network", "omega:8 width=4", SynthUnit::network},
                      NetlistCase{"Router", "torus:3x4 vcs=3 depth=1 width=1", SynthUnit::element}),
    [](const auto& unit) { return unit.param.name; });

TEST(Netlists, ShowAResetThatOnlySynthesisLoses) {
  const Fabric fabric = fabric_of("omega:8 width=2");
  const Edit edit{"weft_switch.sv", "locked_q   <= '0;",
                  "\n`ifndef SYNTHESIS\nlocked_q <= '0;\n`endif"};
  for (const SynthUnit unit : {SynthUnit::element, SynthUnit::network})
    EXPECT_GT(cosimulate_netlist(fabric, edited(fabric, edit), unit, {}).mismatches, 0U);
}

TEST(Synthesis, CountsWhatACircuitOfKnownSizeHas) {
  // The parity of 16 bits needs 5 LUTs in 2 levels, and each XOR at least 3 simple gates.
  const RtlUnit parity{"parity",
                       {{"parity.sv",
                         "module parity (input clk_i, rst_ni, input [15:0] a, output logic y);\n"
                         "  always_ff @(posedge clk_i) y <= ^a;\nendmodule\n"}},
                       {}};
  const Netlist netlist(parity);
  EXPECT_EQ(netlist.area().lut4, 5U);
  EXPECT_EQ(netlist.area().logic_depth, 2U);
  EXPECT_EQ(netlist.area().flip_flops, 1U);
  EXPECT_GE(count_gates(parity).gates, 15U * 3);
  EXPECT_THAT(netlist.clock_rates(1), ElementsAre(AllOf(::testing::Gt(100), ::testing::Lt(700))));
}

TEST(Synthesis, GivesUnusedFeaturesNoRegisters) {
  // Each of two outputs has a lock and a last winner.
  const ElementArea plain = element_area(fabric_of("omega:8"));
  EXPECT_EQ(plain.each.flip_flops, 4U);
  EXPECT_EQ(plain.elements, 12U);
  EXPECT_EQ(element_area(fabric_of("omega:8 on-conflict=drop")).each.flip_flops, 6U);
}

TEST(Synthesis, KeepsTheOmegaNetworkBelowItsAreaTarget) {
  const Fabric fabric = fabric_of("omega:8");
  EXPECT_LT(Netlist(measured_unit(fabric, emit_rtl(fabric), SynthUnit::network)).area().lut4,
            1071U);
}

TEST(Datasheets, NameEveryPortAndParameterOfEveryModule) {
  const std::string page = read_text_file(WEFT_SOURCE_DIR "/docs/datasheets.md");
  for (const Resource& file : rtl_files()) {
    if (file.name == "weft_pkg.sv") continue;
    const std::size_t first = page.find(fmt::format("## {}\n", words(file.name, ".")[0]));
    ASSERT_NE(first, std::string::npos) << file.name << ": run tests/rtl/datasheets.py";
    const std::string sheet = page.substr(first, page.find("\n## ", first) - first);
    for (const std::string_view line : split_lines(file.text.substr(0, file.text.find("\n);")))) {
      if (!line.starts_with("parameter") && !line.starts_with("input") &&
          !line.starts_with("output"))
        continue;
      const std::string_view declaration =
          line.substr(0, std::min(line.find("//"), line.find(" = ")));
      EXPECT_THAT(sheet, HasSubstr(fmt::format("`{}`", words(declaration, " ,").back())))
          << file.name;
    }
  }
}

TEST(Commands, RefuseWhatTheyCannotDo) {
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

TEST(Commands, NeverPassWithAMissingOrBrokenTool) {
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
  with_tool("z3", "echo unknown; cat >/dev/null", proof);
  for (const std::string& line : {proof, synthesis}) {
    const Ran ran = type_in(folder, fmt::format("PATH=$(dirname \"$(command -v weft)\") {}", line));
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.output, HasSubstr("install the 'yosys' package"));
  }
}

}  // namespace
}  // namespace weft::test
