#include <fmt/core.h>

#include <numeric>
#include <weft/analysis/metrics.hpp>

#include "analysis/graph/link_graph.hpp"
#include "support/graphs.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

Metrics metrics(const std::string& text) { return metrics_of(described(text).shaped_topology()); }

std::uint32_t links_leaving(const Graph& graph, std::uint32_t set, bool either_way) {
  std::uint32_t cut = 0;
  const auto count = [&](Socket from, const Channel& channel) {
    const std::uint32_t inside = set >> raw(from.router) & 1;
    cut += (inside ^ (set >> raw(channel.to) & 1)) & (either_way ? 1 : inside);
  };
  either_way ? graph.for_each_link(count) : graph.for_each_channel(count);
  return cut;
}

void expect_brute_force_figures(const Topology& topology) {
  SCOPED_TRACE(topology.name);
  const Graph& graph = *topology.graph;
  const Metrics found = metrics_of(topology);
  const std::uint32_t size = graph.routers();
  std::uint32_t diameter = 0;
  double total = 0;
  for (const auto& row : all_distances(graph)) {
    diameter = std::max(diameter, *std::max_element(row.begin(), row.end()));
    total += std::accumulate(row.begin(), row.end(), 0.0);
  }
  EXPECT_EQ(found.diameter, diameter);
  EXPECT_NEAR(found.mean_distance.value(), total / size / (size - 1), 1e-9);
  std::vector<Node> routers(size);
  for (std::uint32_t router = 0; router < size; ++router) routers[router] = Node{router};
  EXPECT_EQ(found.symmetric, looks_alike_from(graph, routers));
  EXPECT_EQ(found.disjoint_paths, disjoint_paths(graph, routers));
  if (size > 20) return;

  std::uint32_t bisection = ~0U;
  std::uint32_t smallest_cut = ~0U;
  for (std::uint32_t set = 1; set + 1 < 1U << size; ++set) {
    if (static_cast<std::uint32_t>(std::popcount(set)) == size / 2)
      bisection = std::min(bisection, links_leaving(graph, set, true));
    if (size <= 14) smallest_cut = std::min(smallest_cut, links_leaving(graph, set, false));
  }
  EXPECT_EQ(std::pair(found.bisection->lower, found.bisection->upper),
            std::pair(std::uint64_t{bisection}, std::uint64_t{bisection}));
  EXPECT_TRUE(size > 14 || found.disjoint_paths == smallest_cut);
}

TEST(Metrics, MatchTheReferenceFigures) {
  struct Row {
    const char* fabric;
    std::uint64_t nodes, links;
    std::uint32_t degree_min, degree_max, diameter;
    double mean_distance;
    std::uint64_t bisection;
  };
  const std::vector<Row> rows{{"line:8", 8, 7, 1, 2, 7, 3.0, 1},
                              {"ring:8", 8, 8, 2, 2, 4, 2.285714, 2},
                              {"ring:9", 9, 9, 2, 2, 4, 2.5, 2},
                              {"chordal:16,5", 16, 24, 3, 3, 4, 2.266667, 6},
                              {"circulant:16,1,6", 16, 32, 4, 4, 3, 1.933333, 10},
                              {"complete:8", 8, 28, 7, 7, 1, 1.0, 16},
                              {"complete:7", 7, 21, 6, 6, 1, 1.0, 12},
                              {"barrel:16", 16, 56, 7, 7, 2, 1.533333, 16},
                              {"star:9", 9, 8, 1, 8, 2, 1.777778, 4},
                              {"tree:15", 15, 14, 1, 3, 6, 3.504762, 1},
                              {"tree:63", 63, 62, 1, 3, 10, 6.58679, 1},
                              {"mesh:4x4", 16, 24, 2, 4, 6, 2.666667, 4},
                              {"mesh:3x5", 15, 22, 2, 4, 6, 2.666667, 4},
                              {"mesh:8x8", 64, 112, 2, 4, 14, 5.333333, 8},
                              {"illiac:16", 16, 32, 4, 4, 3, 2.0, 8},
                              {"illiac:64", 64, 128, 4, 4, 7, 4.0, 16},
                              {"torus:3x3", 9, 18, 4, 4, 2, 1.5, 8},
                              {"torus:4x4", 16, 32, 4, 4, 4, 2.133333, 8},
                              {"torus:3x5", 15, 30, 4, 4, 3, 2.0, 8},
                              {"torus:2x2x2", 8, 12, 3, 3, 3, 1.714286, 4},
                              {"torus:8x8", 64, 128, 4, 4, 8, 4.063492, 16},
                              {"torus:16x8", 128, 256, 4, 4, 12, 6.047244, 16},
                              {"torus:4x4x4", 64, 192, 6, 6, 6, 3.047619, 32},
                              {"hypercube:4", 16, 32, 4, 4, 4, 2.133333, 8},
                              {"hypercube:6", 64, 192, 6, 6, 6, 3.047619, 32},
                              {"ccc:3", 24, 36, 3, 3, 6, 3.217391, 4},
                              {"ccc:4", 64, 96, 3, 3, 8, 4.698413, 8}};
  for (const Row& row : rows) {
    const Metrics found = metrics(row.fabric);
    EXPECT_EQ(std::tuple(found.nodes, found.links, found.degree.min, found.degree.max,
                         found.diameter, found.bisection->lower, found.bisection->upper),
              std::tuple(row.nodes, row.links, row.degree_min, row.degree_max, row.diameter,
                         row.bisection, row.bisection))
        << row.fabric;
    EXPECT_NEAR(found.mean_distance.value(), row.mean_distance, 1e-6) << row.fabric;
  }
}

TEST(Metrics, PresetsHaveTheirMachinesFigures) {
  const std::vector<std::tuple<const char*, std::uint64_t, std::uint32_t, std::uint64_t>> presets{
      {"bluegene-l", 65536, 64, 2048},
      {"cray-xt5", 13824, 36, 1152},
      {"tpu-v3", 1024, 32, 64},
      {"illiac-iv", 64, 7, 16},
      {"k-computer", 88128, 12 + 17 + 8 + 1 + 1 + 1, 88128 / 18}};
  for (const auto& [name, nodes, diameter, bisection] : presets) {
    const Metrics found = metrics(name);
    EXPECT_EQ(
        std::tuple(found.nodes, found.diameter, found.bisection->lower, found.bisection->upper),
        std::tuple(nodes, diameter, bisection, bisection))
        << name;
  }
}

TEST(Metrics, FollowTheStatedConventions) {
  EXPECT_DOUBLE_EQ(metrics("torus:4x4").mean_distance_with_self.value(), 2.0);
  EXPECT_EQ(metrics("torus:6x6x6").bisection->upper, 2U * 36);
  EXPECT_EQ(metrics("mesh:6x6x6").bisection->upper, 36U);
  EXPECT_EQ(neighbors_of(parse_topology("torus:2x2x2")),
            neighbors_of(parse_topology("hypercube:3")));
  EXPECT_THAT(neighbors_of(parse_topology("illiac:16"))[0], ElementsAre(1, 4, 12, 15));
  EXPECT_THAT(neighbors_of(parse_topology("chordal:16,5"))[1], ElementsAre(0, 2, 6));
  const Metrics one_way = metrics("uniring:9");
  EXPECT_EQ(
      std::tuple(one_way.diameter, one_way.directed, one_way.in_degree.max, one_way.degree.max),
      std::tuple(8U, true, 1U, 1U));
}

TEST(Metrics, ClosedFormsAgreeWithBruteForce) {
  for (std::uint32_t a = 2; a <= 9; ++a) {
    for (std::uint32_t b = 2; b <= 5; ++b) {
      for (const char* wraps : {"t t", "m m", "t m", "m t"})
        expect_brute_force_figures(
            parse_topology(fmt::format("torus:{}{}x{}{}", a, wraps[0], b, wraps[2])));
    }
    for (const char* family : {"ring", "uniring", "complete", "star", "tree"})
      expect_brute_force_figures(parse_topology(fmt::format("{}:{}", family, 2 * a - 1)));
  }
  for (const char* name : {"mesh:3x3x2", "torus:3x2x3", "torus:2x2x4", "torus:3x3x3", "illiac:4",
                           "illiac:9", "illiac:36", "barrel:2", "barrel:32", "chordal:18,7",
                           "chordal:10,3", "circulant:14,7,2", "ccc:5", "flatfly:4,3",
                           "flatfly:3,4", "dragonfly:1,3,1", "shuffle-exchange:16", "tree:12"}) {
    expect_brute_force_figures(parse_topology(name));
  }
}

TEST(Metrics, RandomGraphsAgreeWithBruteForce) {
  Random random(1);
  for (std::uint32_t trial = 0; trial < 60; ++trial)
    expect_brute_force_figures(
        random_graph(random, 2 + random.below(13), random.below(16), trial % 3 == 0));
}

// The closed forms for larger grids, against the search that knows nothing of them.
TEST(Metrics, BisectionFormsAgreeWithTheSearch) {
  for (const char* name : {"mesh:3x3x3", "torus:3x3x3", "torus:5x5", "mesh:5x4", "mesh:7x5",
                           "torus:7x4", "torus:5x6", "illiac:36", "fattree:2,3", "fattree:4,2"}) {
    const Topology known = parse_topology(name);
    const Bisection searched = metrics_of(make_topology("plain", *known.graph)).bisection.value();
    EXPECT_TRUE(searched.exact()) << name;
    EXPECT_EQ(metrics_of(known).bisection->upper, searched.upper) << name;
  }
}

TEST(Metrics, ALargeIrregularGraphGetsBoundsAndNoGuess) {
  Random random(2);
  const Bisection bisection = metrics_of(random_graph(random, 400, 600)).bisection.value();
  EXPECT_GT(bisection.lower, 1U);
  EXPECT_LT(bisection.lower, bisection.upper);
  EXPECT_LT(bisection.upper, 999U / 2);
}

// Two triangles with a perfect matching look alike from everywhere, until a link is made longer.
TEST(Metrics, SymmetryLooksPastDegreesAndDistances) {
  for (const std::uint32_t cycles : {0, 3}) {
    GraphBuilder prism(6);
    for (std::uint32_t i = 0; i < 3; ++i) {
      prism.two_way(i, (i + 1) % 3);
      prism.two_way(3 + i, 3 + (i + 1) % 3);
      prism.two_way(i, 3 + i, i == 0 ? cycles : 0);
    }
    EXPECT_EQ(metrics_of(make_topology("prism", prism.build())).symmetric, cycles == 0);
  }
}

TEST(Metrics, FoldingShortensTheLongestWire) {
  const Metrics torus = metrics("torus:8x8");
  EXPECT_EQ(std::pair(torus.plain_wires->total, torus.plain_wires->longest),
            std::pair(std::uint64_t{16} * 14, std::uint64_t{7}));
  EXPECT_EQ(std::pair(torus.folded_wires->total, torus.folded_wires->longest),
            std::pair(std::uint64_t{16} * 14, std::uint64_t{2}));
}

TEST(Metrics, CountPaths) {
  // From a corner of a cube: three at one step, three by two ways, and one by six.
  EXPECT_DOUBLE_EQ(metrics("hypercube:3").shortest_paths.value(), (3 * 1 + 3 * 2 + 6) / 7.0);
  EXPECT_DOUBLE_EQ(metrics("benes:16").shortest_paths.value(), 8);
  EXPECT_DOUBLE_EQ(metrics("clos:5,2,4").shortest_paths.value(), 5);
}

TEST(Metrics, DynamicNetworksCountSwitchesAndCrosspoints) {
  const std::vector<std::tuple<const char*, std::uint64_t, std::uint64_t>> cases{
      {"omega:64", 6 * 32, 4 * 6 * 32},
      {"benes:8", 20, 80},
      {"crossbar:36", 1, 1296},
      {"multiport:4x8", 1, 32},
      {"clos:5,3,4", 13, 2 * 4 * 3 * 5 + 5 * 16},
      {"butterfly:4,3", 48, 48 * 16},
      {"omega:8 element=router", 12, 48}};
  for (const auto& [name, switches, crosspoints] : cases)
    EXPECT_EQ(std::pair(metrics(name).routers, metrics(name).crosspoints.value()),
              std::pair(switches, crosspoints))
        << name;
}

TEST(Metrics, FailuresChangeTheGraph) {
  EXPECT_EQ(metrics("ring:8 failed-links=3-4").diameter, 7U);
  EXPECT_EQ(metrics("ring:8 failed-routers=3").nodes, 7U);
  EXPECT_EQ(metrics("ring:8 failed-links=3-4,0-7").connected, false);
}

}  // namespace
}  // namespace weft::test
