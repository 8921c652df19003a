#include "formats/traces/traces.hpp"

namespace weft::test {
namespace {

struct NetracePacket {
  std::uint64_t cycle;
  std::uint32_t type;
  std::uint32_t source;
  std::uint32_t destination;
  std::vector<std::uint32_t> dependents;  // ids count from 100
};

std::string netrace(std::uint32_t nodes, const std::vector<NetracePacket>& packets) {
  std::string bytes = "UTJH";
  const auto put = [&](std::uint64_t value, int size) {
    for (; size > 0; --size, value >>= 8) bytes += static_cast<char>(value & 0xff);
  };
  put(0x3f800000, 4);
  put(0, 30);
  put(nodes, 2);
  put(packets.back().cycle, 8);
  put(packets.size(), 8);
  put(5, 4);  // bytes of notes
  put(1, 4);  // regions
  put(0, 8 + 5 + 24);
  std::uint32_t id = 100;
  for (const NetracePacket& packet : packets) {
    put(packet.cycle, 8);
    put(id++, 8);
    for (const std::uint32_t byte : {packet.type, packet.source, packet.destination, 0U})
      put(byte, 1);
    put(packet.dependents.size(), 1);
    for (const std::uint32_t dependent : packet.dependents) put(dependent, 4);
  }
  return bytes;
}

TEST_F(Traces, NetracePacketsHaveTheSizesOfTheirTypesAndKeepTheirDependencies) {
  // A read of 8 bytes, its reply of 72, and an invalidation that waits for both.
  const std::string trace = netrace(
      4, {{0, 1, 0, 3, {101, 102}}, {1, 2, 3, 0, {102}}, {2, 27, 0, 1, {}}, {3, 6, 2, 1, {}}});
  EXPECT_EQ(sent("line:4 width=64", trace), (Sent{{0, 0}, {3, 3}, {11, 1}, {30, 2}}));
  const std::vector<Packet> packets = packets_of("line:4 width=128 classes=2", trace);
  EXPECT_EQ(packets[0].flits, 1U);
  EXPECT_EQ(packets[2].flits, 5U);
  EXPECT_EQ(packets[2].source, Node{3 * 2 + 1});
  EXPECT_THAT(refusal("line:3", trace), HasSubstr("the trace has 4 nodes"));
  EXPECT_THAT(refusal("line:4", netrace(4, {{0, 7, 0, 1, {}}})), HasSubstr("no packet type 7"));
  for (std::size_t size = 4; size < trace.size(); ++size)
    EXPECT_THAT(refusal("line:4", trace.substr(0, size)), HasSubstr("cut short")) << size;

  const std::uint64_t digest = replay("line:4", trace).digest;
  ASSERT_EQ(type_in(folder, "gzip t").status, 0);
  EXPECT_EQ(simulate(with_trace_file("line:4", folder / "t.gz")).digest, digest);
}

// Other people's files stay outside the project. WEFT_SAMPLES names a folder of them.
TEST_F(Traces, RealNetraceTracesDeliverEveryPacket) {
  const char* const samples = std::getenv("WEFT_SAMPLES");
  if (samples == nullptr) GTEST_SKIP() << "WEFT_SAMPLES is not set";
  const std::filesystem::path traces = std::filesystem::path(samples) / "traces";
  EXPECT_EQ(simulate(with_trace_file("mesh:8x8", traces / "example.tra.bz2")).packets_delivered,
            175U);
  EXPECT_EQ(simulate(with_trace_file("mesh:8x8", traces / "shrtex.tra.bz2")).packets_delivered,
            12U);
}

}  // namespace
}  // namespace weft::test
