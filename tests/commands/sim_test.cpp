#include <nlohmann/json.hpp>
#include <weft/commands/sim.hpp>

#include "base/files.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(SimCommand, NamesTheOverloadedSources) {
  const ScratchFolder folder;
  const std::string line = "weft sim mesh:8x8 --traffic '(8 10)(9 11)' --load 0.55";
  EXPECT_THAT(type_in(folder, line).output,
              AllOf(HasSubstr("saturated"), HasSubstr("queues grow at 4 terminals: 8-11\n")));
  EXPECT_EQ(nlohmann::json::parse(type_in(folder, line + " --json").output)["overloaded_sources"],
            nlohmann::json({8, 9, 10, 11}));
}

// One source of 256 sends a flit in 2,000 cycles.
TEST(SimCommand, SmallFiguresKeepTheirDigits) {
  const ScratchFolder folder;
  write_file(folder / "flow.txt", "% source destination pir\n2 9 0.0005\n");
  const Ran ran = type_in(folder, "weft sim mesh:16x16 --trace flow.txt --packet-flits 1");
  EXPECT_THAT(ran.output, ::testing::ContainsRegex("offered +0\\.00000(19|20)[0-9] flits"));
  EXPECT_THAT(ran.output, ::testing::Not(HasSubstr("0.0000 ")));
}

TEST(SimCommand, EveryPacketOfARecordedTraceArrivesUnlessTheRunIsCutShort) {
  const ScratchFolder folder;
  std::uint64_t sent = 0;
  SimCommandOptions options{.record = folder / "r.csv"};
  options.run.on_offer = [&](Cycle, std::span<const Packet> packets) { sent += packets.size(); };
  const SimResult recorded = run_sim(described("torus:4x4 load=0.5 cycles=5000"), options).result;
  const auto replay = [&](const std::string& text) {
    Description description = described(text);
    description.set("trace", options.record.string());
    return run_sim(description).result;
  };
  EXPECT_EQ(replay("ring:16").packets_delivered, sent);
  EXPECT_EQ(replay("torus:4x4").packets_delivered, sent);
  EXPECT_EQ(replay("torus:4x4").digest, recorded.digest);
  EXPECT_EQ(replay("torus:4x4 cycles=5000").packets_delivered, recorded.packets_delivered);
}

// Both sources make a packet in each of 9,999 cycles, far more than one of 256 may otherwise hold.
TEST(SimCommand, ATableOfRatesThatEndsLosesNoPacket) {
  const ScratchFolder folder;
  write_file(folder / "flows.txt",
             "% source destination pir por on off\n0 2 1 1 0 10000\n1 2 1 1 0 10000\n");
  Description description = described("mesh:16x16");
  description.set("trace", (folder / "flows.txt").string());
  EXPECT_EQ(run_sim(description).result.packets_delivered, 2U * 9999);
}

TEST(SimCommand, AnUnknownBackEndIsRefused) {
  EXPECT_EQ(parse_backend("SystemC"), BackendKind::systemc);
  EXPECT_THAT(error_of([] { parse_backend("rtk"); }),
              AllOf(HasSubstr("--backend"), HasSubstr("rtl")));
}

}  // namespace
}  // namespace weft::test
