#include <fmt/core.h>

#include <set>
#include <weft/analysis/embedding.hpp>

#include "support/graphs.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

std::uint32_t dilation_of(const Graph& guest,
                          const std::vector<std::vector<std::uint32_t>>& distance,
                          const Permutation& mapping) {
  std::uint32_t longest = 0;
  guest.for_each_channel([&](Socket from, const Channel& channel) {
    longest = std::max(longest, distance[mapping[raw(from.router)]][mapping[raw(channel.to)]]);
  });
  return longest;
}

Embedding checked(const Topology& guest, const Topology& host) {
  Embedding found = embed(guest, host);
  EXPECT_EQ(std::set(found.mapping.begin(), found.mapping.end()).size(), guest.graph->routers());
  EXPECT_LT(*std::max_element(found.mapping.begin(), found.mapping.end()), host.graph->routers());
  if (host.graph->routers() <= 256) {
    EXPECT_EQ(found.dilation, dilation_of(*guest.graph, all_distances(*host.graph), found.mapping));
  }
  return found;
}

TEST(Embedding, FindsAndProvesTheKnownDilations) {
  const std::vector<std::tuple<const char*, const char*, std::uint32_t>> cases{
      {"ring:16", "torus:4x4", 1},        {"hypercube:4", "torus:4x4", 1},
      {"ring:9", "torus:3x3", 1},         {"mesh:4x4", "hypercube:4", 1},
      {"ring:9", "mesh:3x3", 2},          {"tree:15", "hypercube:4", 2},
      {"torus:64x32", "hypercube:11", 1}, {"torus:40x40", "mesh:40x40", 2},
      {"ring:2025", "torus:45x45", 1},    {"ring:1000", "mesh:33x40", 1},
      {"tree:1023", "hypercube:10", 2},   {"ring:65536", "bluegene-l", 1}};
  for (const auto& [guest, host, dilation] : cases) {
    const Embedding found = checked(parse_topology(guest), load_description(host).topology);
    EXPECT_EQ(std::pair(found.dilation, found.optimal()), std::pair(dilation, true))
        << guest << host;
    EXPECT_TRUE(dilation > 1 || found.congestion == 1);
  }
}

TEST(Embedding, AHypercubeOfFiveDimensionsHasNoPerfectPlaceInA2dTorus) {
  EXPECT_GE(checked(parse_topology("hypercube:5"), parse_topology("torus:8x4")).lower_bound, 2U);
}

TEST(Embedding, ARingInALineUsesEachLinkTwice) {
  EXPECT_EQ(checked(parse_topology("ring:10"), parse_topology("line:10")).congestion, 2U);
}

TEST(Embedding, EveryEvenRingClosesInAMesh) {
  for (const char* host : {"mesh:4x6", "mesh:5x4", "mesh:3x2x3"}) {
    const Topology mesh = parse_topology(host);
    for (std::uint32_t length = 3; length <= mesh.terminals(); ++length) {
      EXPECT_EQ(checked(parse_topology(fmt::format("ring:{}", length)), mesh).dilation,
                1 + length % 2)
          << host << length;
    }
  }
}

TEST(Embedding, IsTheBestOfAllMappingsOnSmallRandomGraphs) {
  Random random(1);
  for (std::uint32_t trial = 0; trial < 60; ++trial) {
    const Topology guest =
        random_graph(random, 4 + random.below(4), random.below(5), trial % 5 == 0);
    const Topology host = random_graph(random, 7, random.below(4), trial % 4 == 0);
    const auto distance = all_distances(*host.graph);
    std::uint32_t best = ~0U;
    Permutation mapping = identity(7);
    do best = std::min(best, dilation_of(*guest.graph, distance, mapping));
    while (std::next_permutation(mapping.begin(), mapping.end()));
    const Embedding found = checked(guest, host);
    EXPECT_EQ(std::pair(found.dilation, found.optimal()), std::pair(best, true)) << trial;
  }
}

}  // namespace
}  // namespace weft::test
