#include "yosys/netlist.hpp"

#include "support/support.hpp"
#include "testbenches/yosys/edited_rtl.hpp"
#include "yosys/netlist_lockstep.hpp"

namespace weft::test {
namespace {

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

}  // namespace
}  // namespace weft::test
