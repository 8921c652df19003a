#include <weft/commands/sim.hpp>

#include "formats/traces/traces.hpp"
#include "traffic/replay.hpp"

namespace weft::test {
namespace {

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

TEST_F(Traces, ColumnsGoByNameAndRowsByCycle) {
  const std::uint64_t digest = replay("line:4", "0,0,3,4\n2,2,1,1\n5,3,0,2\n").digest;
  for (const char* text : {
           "sender,receiver,tick,length\n0,3,0,4\n2,1,2,1\n3,0,5,2\n",
           "tick,sender,receiver,payload_bytes\n0,0,3,16\n2,2,1,3\n5,3,0,8\n",
           "# cycle,dst,src,len\n0,3,0,4\n2,1,2,1\n5,0,3,2\n",
           "#,cycle,src,dst,size\n7,0,0,3,4\n8,2,2,1,1\n9,5,3,0,2\n",
           "# packets from source to destination, by hand\n0,0,3,4\n2,2,1,1 # second\n5,3,0,2\n",
           "cycle,note,src,dst,size,why\n0,pkt #1,0,3,4,\n2,\"a,\nb\",2,1,1,x\n5,c,3,0,2,y\n",
           "Cycle,Source Node,Destination Node,Size (flits)\n0,0,3,4\n2,2,1,1\n5,3,0,2\n",
           "cycle src dst size [bits]\n0 0 3 128\n2 2 1 1\n5 3 0 64\n",
           "cycle;src;dst;size\ncycles;;;bytes\n0,0;0;3;16\n2;2;1;4\n5;3;0;8\n",
           "| cycle | src | dst | size |\n|--|--|--|--|\n| 0 | 0 | 3 | 4 |\n|2|2|1|1|\n|5|3|0|2|\n",
           "cycle,src,dst,size\r5,3,0,2\r0,0,3,4\rcycle,src,dst,size\r2,2,1,1\r",
       }) {
    EXPECT_EQ(replay("line:4", text).digest, digest) << text;
  }
}

TEST_F(Traces, ShuffledRowsKeepTheirDependencies) {
  Random random(1);
  std::vector<std::string> rows{"0,0,0,1,1\n"};
  for (std::uint32_t id = 1; id < 200; ++id)
    rows.push_back(fmt::format("{},{},{},{},2,{}\n", id, id / 3, random.below(4), random.below(4),
                               random.below(id)));
  const auto digest = [&] {
    return replay("line:4", fmt::format("id,cycle,src,dst,size,deps\n{}", fmt::join(rows, "")))
        .digest;
  };
  const std::uint64_t in_order = digest();
  random.shuffle(rows);
  EXPECT_EQ(digest(), in_order);
  // The second row waits for the first, which arrives in cycle 50 + 13, and not for the third.
  EXPECT_EQ(sent("line:4", "50,0,3,4\n0,3,0,1,0\n10,1,2,1\n"), (Sent{{10, 0}, {50, 1}, {64, 2}}));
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
           {header + "1.000,0,1,1\n", "t:2: '1.000' is ambiguous"},
           {header + "5,0,1,1\n\n4,0,9,1\n", "t:4: line:4 has no node 9"},
           {"a,b,c,d\n0,0,1,1\n", "t:1: the header is not understood"},
           {"a b c d\n0 0 1 4\n", "t:1: the header is not understood"},
           {"# a,b,c,d\n0,0,1,1\n", "t:1: the header is not understood"},
           {"when,src,dst,size\n0,0,1,1\n", "t:1: the column 'cycle' is missing"},
           {"time (ns),src,dst,size\n0,0,1,1\n", "cannot be in 'ns'"},
           {"cycle,src,dst,size\n,,,kB\n0,0,1,1\n", "t:2: the column 'size' cannot be in 'kb'"},
           {"cycle,src,dst,size,dependancies\n", "did you mean 'dependencies'"},
           {"cycle,from,sender,dst,size\n0,0,0,1,1\n", "could both be 'source'"},
           {"cycle,src,dst,size\n0,0,1,1,5\n", "t:2: the row has 5 fields"},
           {header + "0,,1,1\n", "t:2: the source is missing"},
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
    EXPECT_GE(again.cycles, first.warmup + first.cycles) << fabric;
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
        const SimResult other = run_sim(description, {parse_backend(backend), options}).result;
        EXPECT_EQ(other.digest, fast.digest) << fabric << backend;
        EXPECT_EQ(other.link_use, fast.link_use) << fabric << backend;
        EXPECT_EQ(other.stalls, fast.stalls) << fabric << backend;
      }
    }
  }
}

}  // namespace
}  // namespace weft::test
