// Packets for terminals that do not exist, or cannot be reached.
#include <weft/systemc/systemc_circuit.hpp>
#include <weft/testbenches/cosim.hpp>
#include <weft/testbenches/rtl_circuit.hpp>

#include "check/lockstep.hpp"
#include "testbenches/flow.hpp"

namespace weft::test {
namespace {

class Undeliverable : public ::testing::TestWithParam<std::string> {};

// These share their builds with the tests of each family and feature, which run as much traffic.
TEST_P(Undeliverable, PacketsAreDroppedAndFlaggedInLockStep) {
  const Fabric fabric = fabric_of(GetParam());
  CosimOptions options;
  options.workload.cycles = 1500;
  const CosimResult result =
      cosimulate(fabric, *make_systemc_circuit(fabric), *make_rtl_circuit(fabric), options);
  EXPECT_EQ(result.fault, std::nullopt);
  EXPECT_GT(result.packets_undeliverable, 3U);
  EXPECT_GT(result.packets_delivered, 75U);
}

INSTANTIATE_TEST_SUITE_P(
    Kinds, Undeliverable,
    ::testing::Values("line:3 axi-stream depth=2 width=8", "uniring:5 routing=valiant",
                      "clos:2,2,3 multicast depth=3",
                      "mesh:3x3 failed-links=3-4 failed-routers=8 hop-cycles=3 exit-cycles=4",
                      "line:3 failed-routers=2 routing=valiant depth=2",
                      "line:3 failed-links=1-2 multicast depth=2"),
    test_name);

TEST(UndeliverableInTheModel, APacketIsDroppedWholeAndFlaggedInTheNextCycle) {
  const Fabric fabric = fabric_of("line:3");
  const auto circuit = make_systemc_circuit(fabric);
  Snapshot pins(fabric);
  for (LinkState& output : pins.outputs) output.back = 1;
  // Only the head of the first packet names no terminal.
  const std::vector<Flit> flits{{.tag = 3, .data = {10}},
                                {.last = true, .tag = 0, .data = {11}},
                                {.last = true, .tag = 2, .data = {12}}};
  std::vector<std::size_t> flagged;
  std::vector<std::pair<int, std::uint64_t>> arrived;
  for (std::size_t cycle = 0; cycle < 30; ++cycle) {
    pins.inputs[1] = cycle < flits.size() ? LinkState{1, 0, flits[cycle]} : LinkState{};
    circuit->settle(pins);
    if (pins.inputs[1].error) flagged.push_back(cycle);
    for (int node = 0; node < 3; ++node) {
      if (pins.outputs[node].valid != 0)
        arrived.emplace_back(node, pins.outputs[node].flit.data[0]);
    }
    circuit->clock();
  }
  EXPECT_THAT(flagged, ElementsAre(1));
  EXPECT_THAT(arrived, ElementsAre(std::pair(2, 12)));
}

TEST(UndeliverableInTheModel, ATerminalOfAnotherClassExistsAndGetsItsPacket) {
  const Fabric fabric = fabric_of("torus:4x3 classes=3");
  const auto model = make_systemc_circuit(fabric);
  const auto rtl = make_rtl_circuit(fabric);
  Lockstep lockstep(fabric, *model, *rtl, 1, nullptr);
  for (std::uint32_t to = 0; to < 36; ++to)
    lockstep.send({0, {}, Node{4}, Node{to}, 2}, {Node{to}});
  lockstep.drain();
  EXPECT_EQ(lockstep.result().fault, std::nullopt);
  EXPECT_EQ(lockstep.result().packets_delivered, 36U);
}

// Make cannot work in a folder with a space in its name, so the simulator is built in another.
TEST_F(Flow, AUsersTestbenchSeesABadPacketNamedAndTheOthersArrive) {
  const std::string output = run(
      "work=$(mktemp -d) && cd $work && weft rtl star:3 --top t -o . && cp '" WEFT_SOURCE_DIR
      "'/tests/testbenches/data/bad_destination_tb.sv . && verilator --binary --assert -Wno-lint "
      "-GN=3 -GA=2 -GBAD=3 -F files.f bad_destination_tb.sv --top-module tb -MAKEFLAGS "
      "'OPT_FAST=-O0 OPT_GLOBAL=-O0' && obj_dir/Vtb && rm -r $work");
  EXPECT_THAT(output, HasSubstr("sent 20 of 20, delivered 19"));
  EXPECT_THAT(output, HasSubstr("gen_terminal[1].u_terminal.destination_exists"));
  EXPECT_EQ(occurrences(output, "came out"), 0);
}

}  // namespace
}  // namespace weft::test
