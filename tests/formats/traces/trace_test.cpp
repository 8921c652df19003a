#include "check/backend_run.hpp"
#include "formats/traces/csv_trace.hpp"
#include "support/traced.hpp"
#include "traffic/replay.hpp"

namespace weft::test {
namespace {

using Sent = std::vector<std::pair<std::uint64_t, std::uint64_t>>;  // cycle and id

class Traces : public Traced {
 protected:
  std::vector<Packet> packets_of(const std::string& fabric, const std::string& content) {
    std::vector<Packet> all;
    SimOptions options;
    options.on_offer = [&](Cycle, std::span<const Packet> packets) {
      all.insert(all.end(), packets.begin(), packets.end());
    };
    replay(fabric, content, options);
    return all;
  }

  Sent sent(const std::string& fabric, const std::string& content) {
    Sent all;
    for (const Packet& packet : packets_of(fabric, content))
      all.emplace_back(raw(packet.created), packet.id);
    return all;
  }

  std::string refusal(const std::string& fabric, const std::string& content) {
    return error_of([&] { replay(fabric, content); });
  }

  SimResult record(const Description& description, const std::string& name) {
    TraceWriter writer(folder / name, description.fabric());
    SimOptions options;
    options.on_offer = [&](Cycle cycle, auto packets) { writer.write(cycle, packets); };
    SimResult result = simulate(description, options);
    writer.finish(result.warmup + result.cycles);
    return result;
  }
};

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

constexpr const char* kPlain =
    "cycle,source,destination,size,dependencies\n0,0,3,4,\n2,2,1,1,\n5,3,0,2,0 1\n";

// Packet 0 arrives after 3 hops, in cycle 3 * 2 + 4 + 3.
TEST_F(Traces, APacketWaitsForItsCycleAndItsDependencies) {
  EXPECT_EQ(sent("line:4", kPlain), (Sent{{0, 0}, {2, 1}, {14, 2}}));
  EXPECT_EQ(sent("line:4 trace-dependencies=false", kPlain), (Sent{{0, 0}, {2, 1}, {5, 2}}));
  EXPECT_EQ(
      sent("line:4",
           "id,cycle,src,dst,flits,deps\n7,0,0,3,4,\n9,0,3,0,1,7\n10,1,1,1,1,\n20,90,0,1,1,7\n"),
      (Sent{{0, 7}, {1, 10}, {14, 9}, {90, 20}}));
  const SimResult result = replay("line:4", kPlain);
  EXPECT_EQ(result.status, RunStatus::completed);
  EXPECT_EQ(result.cycles, 14 + 11 + 1U);
  EXPECT_EQ(result.latency_mean, (13 + 6 + 11) / 3.0);
}

TEST_F(Traces, AFileAsPeopleSaveItGivesTheSameRun) {
  const std::uint64_t digest = replay("line:4", kPlain).digest;
  for (const char* text : {
           "0,0,3,4\n2,2,1,1\n5,3,0,2,0,1",
           "0 0 3 4\n  2  2 1 1\n5 3 0 2 0 1\n",
           "\xEF\xBB\xBFMy trace\r\n\r\nCycle;Source;Destination;Size;Deps\r\n0;0;3;4;\r\n;;;;\r\n"
           "2;2;1;1\r\n5;3;0;2;\"0;1\"\r\n",
           "# src dst cycle size deps\n0,3,0,4\n2,1,2,1\n3,0,5,2,0 1\n",
           "# note\nsrc\tdst\ttime\tbytes\tdeps\n0\t3\t0\t13\t\n2\t1\t2\t4\t\n3\t0\t5\t8\t0,1\n",
           ",\"cycle\", \"source\",destination,size,dependencies\n0,0.0, 0,3 "
           ",\"4\",[]\n1,2e0,2,1,1,[]\n2,5,3,0,2,\"[0, 1]\"\n",
       }) {
    EXPECT_EQ(replay("line:4", text).digest, digest) << text;
  }
}

TEST_F(Traces, ABadRowIsNamed) {
  const std::string header = "cycle,source,destination,size,dependencies\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "no header and no packet"},
           {"cycle,source,destination,sise\n", "t:1: unknown column 'sise'; did you mean 'size'"},
           {"cycle,source,size\n", "'destination' is missing"},
           {header + "0,0,4,1\n", "t:2: line:4 has no node 4"},
           {header + "0,0,1,0\n", "t:2: a packet has 1 to 65535 flits"},
           {header + "0,0,1\n", "t:2: the row has 3 fields"},
           {header + "#REF!,0,1,1\n", "t:2: the cycle '#REF!'"},
           {header + "0,-1,1,1\n", "t:2: the source '-1'"},
           {header + "1.000,0,1,1\n", "t:2: the cycle '1.000'"},
           {header + "5,0,1,1\n\n4,0,1,1\n", "t:4: cycle 4 follows cycle 5"},
           {header + "0,0,1,1,0\n", "t:2: packet 0 depends on packet 0"},
           {header + "0,0,1 2,1\n", "--multicast"},
           {header + "0,0,1,1,\"1\n", "quote is not closed"},
           {header + "18446744073709551615,0,1,1\n", "over the limit"},
           {"id,cycle,src,dst,size,deps\n1,0,0,1,1\n1,0,0,1,1\n", "t:3: id 1 follows id 1"},
           {"# weft trace version 2\n" + header, "upgrade weft"},
           {std::string("c\0y\0", 4), "UTF-16"},
           {"0 1 1 1\n", "--trace-format"},

       }) {
    EXPECT_THAT(refusal("line:4", text), HasSubstr(message)) << text;
  }
  EXPECT_THAT(refusal("line:4 failed-links=1-2", kPlain), HasSubstr("t:2: line:4 has no route"));
}

TEST_F(Traces, LinesMayStraddleBlocksAndBeLong) {
  std::string text = "# " + std::string(200'000, 'x') + "\r\n";
  for (int cycle = 0; cycle < 30'000; ++cycle) text += fmt::format("\r\n{},0,1,1", cycle);
  const Sent all = sent("line:2", text);
  ASSERT_EQ(all.size(), 30'000U);
  for (const auto& [cycle, id] : all) ASSERT_EQ(cycle, id);
  EXPECT_THAT(refusal("line:2", "0,0,1,1\n" + std::string(17 << 20, '1')),
              HasSubstr(":2: the line is over"));
}

TEST_F(Traces, QuietCyclesCostNothing) {
  const SimResult result = replay("mesh:8x8", "0,0,63,4\n1000000000000000,63,0,4\n");
  EXPECT_EQ(result.cycles, 1000000000000000 + 14 * 2 + 4 + 3 + 1);
}

TEST_F(Traces, ALongPacketMayComeLate) {
  EXPECT_EQ(replay("line:2", "0,0,1,1\n50,0,1,1000\n").latency_max, 2 + 1000 + 3U);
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

TEST_F(Traces, ANoximTableGivesItsRates) {
  constexpr double kCycles = 100000;
  std::map<std::pair<std::uint32_t, std::uint32_t>, double> counts;
  for (const Packet& packet : packets_of("mesh:2x2 packet-flits=1 load=0.05 cycles=100000",
                                         "% src dst pir por t_on t_off t_period\n"
                                         "0 1 0.1\n0 2\n1 3 0.1 0.6\n"
                                         "2 0 0.8 0.8 10 31 100\n2 1 0.8 0.8 50 61 100\n")) {
    ++counts[{raw(packet.source), raw(packet.destination)}];
    if (packet.destination != Node{0}) continue;
    EXPECT_THAT(raw(packet.created) % 100, AllOf(::testing::Gt(10U), ::testing::Lt(31U)));
  }
  EXPECT_EQ(counts.size(), 5U);
  EXPECT_NEAR((counts[{0, 1}]) / kCycles, 0.1, 0.004);
  EXPECT_NEAR((counts[{0, 2}]) / kCycles, 0.05, 0.003);
  // A chain that starts with the chance 0.1 and goes on with 0.6 sends 0.1 / (0.1 + 0.4) of the
  // time.
  EXPECT_NEAR((counts[{1, 3}]) / kCycles, 0.2, 0.008);
  EXPECT_NEAR((counts[{2, 0}]) / kCycles, 0.8 * 0.2, 0.003);
  EXPECT_NEAR((counts[{2, 1}]) / kCycles, 0.8 * 0.1, 0.003);

  EXPECT_EQ(replay("mesh:2x2", "0 3 0.05\n").status, RunStatus::converged);
  EXPECT_EQ(replay("mesh:2x2 trace-format=noxim", "0 3 1 1 4 10\n").packets_delivered, 5U);
  EXPECT_THAT(refusal("mesh:2x2", "0 1 0.1\n0 4 0.1\n"), HasSubstr("t:2: '4' is not a node"));
  EXPECT_THAT(refusal("mesh:2x2", "0 1 0.1 0.1 9 5\n"), HasSubstr("t_on < t_off"));
}

TEST_F(Traces, AnyRunReplaysToItsDigest) {
  const std::vector<std::pair<std::string, std::string>> runs{
      {"torus:4x4", "load=0.3"},
      {"mesh:16x16", "load=1 packet-flits=1 cycles=7000"},
      {"mesh:4x4 routing=valiant failed-links=0-1",
       "injection=bursty packet-sizes=1,300 cycles=9000"},
      {"mesh:4x4 routing=o1turn classes=2", "reply-flits=5 load=0.5 warmup=100 cycles=500"},
      {"mesh:3x3 multicast classes=2", "broadcast-share=0.3 cycles=2000"},
      {"omega:16 broadcast stage-registers", "broadcast-share=0.2 cycles=2000"},
      {"omega:8 on-conflict=drop", "load=0.9 cycles=500"},
      {"omega:8 control=switch traffic=bit-complement", "cycles=500"},
      {"torus:6x6 vcs=1 allow-deadlock", "load=1"},
      {"dgx-1 concentration=6", "collective=all-to-all message-flits=50"},
      {"ring:4", "load=0 cycles=10"}};
  for (const auto& [fabric, traffic] : runs) {
    const SimResult first = record(described(fmt::format("{} {}", fabric, traffic)), "t.csv");
    const SimResult again = simulate(with_trace_file(fabric + " seed=9", folder / "t.csv"));
    EXPECT_EQ(again.digest, first.digest) << fabric;
    EXPECT_EQ(again.cycles, first.warmup + first.cycles) << fabric;
  }
  for (const char* name : {"t.csv.gz", "t.csv.bz2", "t.csv.xz", "t.csv.zst"}) {
    const std::uint64_t digest = record(with_trace("line:4", kPlain), name).digest;
    EXPECT_EQ(simulate(with_trace_file("line:4", folder / name)).digest, digest) << name;
  }
}

TEST_F(Traces, TheCommandRecordsAndReplaysThroughAPipe) {
  const std::string digest = " | grep digest";
  const Ran first = type_in(folder, "weft sim torus:4x4 --cycles 300 --record t.csv" + digest);
  EXPECT_THAT(first.output, HasSubstr("digest"));
  EXPECT_EQ(type_in(folder, "cat t.csv | weft sim torus:4x4 --trace /dev/stdin" + digest).output,
            first.output);
  EXPECT_EQ(type_in(folder, "weft sim ring:3 --trace t.csv --record half.csv").status, 2);
  EXPECT_THAT(type_in(folder, "ls").output, ::testing::Not(HasSubstr("half")));
}

// Every packet is due at once, and there is no end to them.
class Flood final : public Trace {
 public:
  std::unique_ptr<TrafficSource> open(const Fabric& fabric,
                                      const Workload& workload) const override {
    return make_replay(fabric, workload, std::make_unique<Reader>(&count));
  }
  mutable std::uint64_t count = 0;

 private:
  struct Reader final : TraceReader {
    explicit Reader(std::uint64_t* reads) : count(reads) {}
    bool read(TraceRecord& record) override {
      record.id = (*count)++;
      return true;
    }
    std::string place() const override { return "flood"; }
    bool has_dependencies() const override { return false; }
    std::uint64_t* count;
  };
};

TEST_F(Traces, ReadingPausesWhileTooManyPacketsAreUnderWay) {
  const auto flood = std::make_shared<Flood>();
  Description description = described("ring:4 cycles=1000");
  description.workload.trace = flood;
  const SimResult result = simulate(description);
  EXPECT_TRUE(result.overloaded);
  EXPECT_NEAR(flood->count, (1U << 20) + result.packets_delivered, 2);
}

TEST_F(Traces, EveryKindOfWorkloadHasOneDigestOnEveryBackEnd) {
  Random random(1);
  std::string tangle = "cycle,source,destination,size,dependencies\n0,0,1,1\n";
  for (std::uint32_t id = 1; id < 300; ++id) {
    tangle += fmt::format("{},{},{},{},{} {}\n", id / 4 + id / 100 * 5000, random.below(8),
                          random.below(8), 1 + random.below(9), random.below(id), random.below(id));
  }
  write_file(folder / "tangle.csv", tangle);
  write_file(folder / "table.txt", "0 5 0.1 0.3\n3 5 0.2 0.2 0 40 90\n");
  for (const std::string fabric : {"torus:4x4 ", "omega:8 "}) {
    for (const Description& description :
         {with_trace_file(fabric, folder / "tangle.csv"),
          with_trace_file(fabric + "cycles=500", folder / "table.txt"),
          described(fabric + "traffic=hotspot injection=bursty packet-sizes=2,5 cycles=500"),
          described(fabric + "reply-flits=3 outstanding=2 load=0.9 cycles=500"),
          described(fabric + "collective=all-reduce algorithm=tree message-flits=30")}) {
      SimOptions options;
      options.link_use = options.stalls = true;
      const SimResult fast = simulate(description, options);
      EXPECT_GT(fast.packets_delivered, 50U);
      for (const char* backend : {"systemc", "rtl"}) {
        const SimResult other =
            simulate_on({backend, {}, {}, {}}, description.fabric(), description.workload, options)
                .report.result;
        EXPECT_EQ(other.digest, fast.digest) << fabric << backend;
        EXPECT_EQ(other.link_use, fast.link_use) << fabric << backend;
        EXPECT_EQ(other.stalls, fast.stalls) << fabric << backend;
      }
    }
  }
}

}  // namespace
}  // namespace weft::test
