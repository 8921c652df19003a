#include "traffic/injector.hpp"

#include <cmath>

#include "base/files.hpp"
#include "formats/description/description_runs.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

std::vector<Packet> packets_of(const Description& description, int cycles) {
  Injector injector(description.fabric(), description.workload,
                    make_pattern(description.workload, description.topology));
  std::vector<Packet> all;
  std::vector<Packet> packets;
  for (int cycle = 0; cycle < cycles; ++cycle) {
    injector.create(packets);
    all.insert(all.end(), packets.begin(), packets.end());
  }
  return all;
}

// `rates` has the packets a cycle of each pair, source by source.
void expect_rates(const Description& description, const std::vector<double>& rates) {
  constexpr int kCycles = 100000;
  const std::uint32_t nodes = description.topology.terminals();
  std::vector<int> counts(rates.size());
  for (const Packet& packet : packets_of(description, kCycles))
    ++counts.at(raw(packet.source) * nodes + raw(packet.destination));
  for (std::size_t pair = 0; pair < rates.size(); ++pair)
    EXPECT_NEAR(counts[pair], kCycles * rates[pair], 4 * std::sqrt(kCycles * rates[pair])) << pair;
}

TEST(Injector, EachPairHasTheSameBernoulliRate) {
  for (const double load : {0.03, 0.5, 1.0}) {
    const Description description = described(fmt::format("ring:5 packet-flits=1 load={}", load));
    expect_rates(description, std::vector(25, load / 5));
    EXPECT_TRUE(load < 1 || packets_of(description, 1000).size() == 5000);
  }
}

TEST(Injector, HotspotsDrawTheirShareByWeight) {
  expect_rates(
      described("ring:3 packet-flits=1 load=1 traffic=neighbor hotspots=0:3,2 hotspot-share=0.4"),
      {0.3, 0.6, 0.1, 0.3, 0, 0.7, 0.9, 0, 0.1});
  expect_rates(described("line:2 packet-flits=1 load=1 traffic=hotspot"), {0.6, 0.4, 0.6, 0.4});
  // Each of 16 nodes sends a fifth of its flits to node 0, and a sixteenth of the rest.
  EXPECT_NEAR(analytic_loads(described("mesh:4x4 traffic=hotspot")).second.terminal_load, 4, 1e-9);
  for (const char* list : {"9", "1:x", "1:0", "1:-2"})
    EXPECT_THAT(error_of([&] { simulate(described(std::string("ring:4 hotspots=") + list)); }),
                HasSubstr("--hotspots"));
}

TEST(Injector, TheBusiestRowOfAMatrixOffersTheLoad) {
  const ScratchFolder folder;
  const auto with_matrix = [&](const std::string& text) {
    write_file(folder / "m.csv", text);
    Description description = described("line:3 packet-flits=1 load=0.8");
    description.set("traffic-matrix", (folder / "m.csv").string());
    return description;
  };
  for (const char* text :
       {"0 6 2\n0 0 0\n1.5 0 0.5\n",
        "\xEF\xBB\xBFMegabytes\r\n;a;b;c\r\na;0;6;2\r\nb;0;0;0\r\nc;1.5;0;0.5\r\n\r\n"}) {
    expect_rates(with_matrix(text), {0, 0.6, 0.2, 0, 0, 0, 0.15, 0, 0.05});
    EXPECT_NEAR(analytic_loads(with_matrix(text)).second.max_load, 1, 1e-9);
  }
  EXPECT_THAT(error_of([&] { with_matrix("0 1 1\n1 0\n1 1 0\n"); }), HasSubstr("m.csv:2"));
  EXPECT_THAT(error_of([&] { with_matrix("0 1\n-1 0\n"); }), HasSubstr("'-1' is not a weight"));
  EXPECT_THAT(error_of([&] { simulate(with_matrix("0 1\n1 0\n")); }), HasSubstr("has 3 nodes"));
  EXPECT_THAT(error_of([&] { simulate(with_matrix("0 0 0\n0 0 0\n0 0 0\n")); }),
              HasSubstr("above 0"));
}

// A source is on a fifth of the time, and then sends with a chance of a half. If it is on now, it
// is on k cycles later with the chance 0.2 + 0.8 * (1 - alpha - beta)^k.
TEST(Injector, BurstsFollowTheTwoStateChain) {
  constexpr int kCycles = 1000000;
  const std::string bursts = "line:2 packet-flits=1 burst-alpha=0.02 burst-beta=0.08";
  std::vector<bool> sends(kCycles);
  for (const Packet& packet : packets_of(described(bursts + " load=0.1"), kCycles)) {
    if (packet.source == Node{1}) sends[raw(packet.created)] = true;
  }
  const auto count = static_cast<double>(std::count(sends.begin(), sends.end(), true));
  EXPECT_NEAR(count / kCycles, 0.1, 0.004);
  for (const int lag : {1, 5, 20, 300}) {
    int both = 0;
    for (int cycle = 0; cycle + lag < kCycles; ++cycle) both += sends[cycle] && sends[cycle + lag];
    EXPECT_NEAR(both / count, 0.5 * (0.2 + 0.8 * std::pow(0.9, lag)), 0.01) << lag;
  }
  EXPECT_THAT(error_of([&] { simulate(described(bursts + " load=0.3")); }),
              HasSubstr("at most 0.2 flits"));
}

TEST(Injector, AMixOfSizesKeepsTheLoad) {
  std::map<std::uint32_t, double> counts;
  for (const Packet& packet :
       packets_of(described("ring:4 load=0.4 packet-sizes=1:3,7:0,5"), 100000))
    ++counts[packet.flits];
  ASSERT_EQ(counts.size(), 2U);
  EXPECT_NEAR(counts[1] / counts[5], 3, 0.08);
  EXPECT_NEAR((counts[1] + 5 * counts[5]) / 400000, 0.4, 0.006);
  EXPECT_THAT(error_of([] { described("ring:4 packet-flits=2 packet-sizes=1,5"); }),
              HasSubstr("give one of the two"));
}

// Over one hop, 1 flit takes 6 cycles and 5 flits take 10. The reply starts in the next cycle.
}  // namespace
}  // namespace weft::test
