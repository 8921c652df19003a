#include <fmt/format.h>

#include <map>
#include <set>
#include <weft/analysis/cast.hpp>

#include "support/graphs.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

using Cost = std::pair<std::uint32_t, std::uint32_t>;  // steps, traffic
using enum CastAlgorithm;
using enum CastModel;

std::vector<Node> nodes(std::initializer_list<std::uint32_t> numbers) {
  std::vector<Node> list;
  for (const std::uint32_t number : numbers) list.push_back(Node{number});
  return list;
}

// Plays the schedule by the rules of its model, and returns its cost.
Cost played(const Topology& topology, const CastRequest& request) {
  const CastSchedule schedule = plan_cast(topology, request);
  const Graph& graph = *topology.graph;
  std::map<Node, std::uint32_t> got{{graph.entry(request.source).router, 0}};
  std::map<std::uint32_t, std::set<Port>> directions;
  for (const CastSend& send : schedule.sends) {
    EXPECT_TRUE(got.contains(send.from.router) && got[send.from.router] < send.step);
    EXPECT_EQ(graph.channels(send.from.router)[raw(send.from.port)].to, send.to);
    EXPECT_TRUE(got.emplace(send.to, send.step).second);
    directions[send.step].insert(send.from.port);
  }
  for (const auto& [step, ports] : directions)
    EXPECT_TRUE(schedule.model == all_port || ports.size() == 1);
  for (const Node terminal : request.destinations)
    EXPECT_TRUE(got.contains(graph.exit(terminal).router));
  for (std::uint32_t terminal = 0; request.destinations.empty() && terminal < graph.terminals();
       ++terminal)
    EXPECT_TRUE(got.contains(graph.exit(Node{terminal}).router));
  EXPECT_EQ(directions.size(), schedule.steps());
  return {schedule.steps(), schedule.traffic()};
}

// Straight from the definitions: the first step in which each set of routers can be just the
// holders, when any of the possible sends of a step may be made.
std::map<std::uint32_t, std::uint32_t> steps_to_each_set(const Graph& graph, Node source,
                                                         CastModel model) {
  std::map<std::uint32_t, std::uint32_t> steps{{1U << raw(source), 0}};
  std::vector<std::uint32_t> sets{1U << raw(source)};
  for (std::size_t index = 0; index < sets.size(); ++index) {
    const std::uint32_t holders = sets[index];
    std::map<Port, std::uint32_t> reachable;
    graph.for_each_channel([&](Socket from, const Channel& channel) {
      if ((holders >> raw(from.router) & 1) != 0)
        reachable[model == all_port ? Port{} : from.port] |= 1U << raw(channel.to) & ~holders;
    });
    for (const auto& [port, all] : reachable) {
      for (std::uint32_t some = all; some != 0; some = (some - 1) & all) {
        if (steps.emplace(holders | some, steps[holders] + 1).second)
          sets.push_back(holders | some);
      }
    }
  }
  return steps;
}

void expect_exact(const Topology& topology, CastModel model, Random& random) {
  const std::uint32_t routers = topology.graph->routers();
  const Node source{random.below(routers)};
  const auto steps_of = steps_to_each_set(*topology.graph, source, model);
  for (int round = 0; round < 8; ++round) {
    CastRequest request{source, {}, model};
    std::uint32_t wanted = 0;
    for (std::uint32_t count = 1 + random.below(routers); count > 0; --count)
      wanted |= 1U << raw(request.destinations.emplace_back(Node{random.below(routers)}));
    SCOPED_TRACE(
        fmt::format("{} {} from {} to {:b}", topology.name, to_string(model), raw(source), wanted));
    Cost quickest{~0U, ~0U};
    Cost lightest = quickest;
    for (const auto& [holders, steps] : steps_of) {
      if ((holders & wanted) != wanted) continue;
      const Cost cost{steps, std::popcount(holders) - 1};
      quickest = std::min(quickest, cost);
      if (std::tie(cost.second, cost.first) < std::tie(lightest.second, lightest.first))
        lightest = cost;
    }
    for (const CastAlgorithm algorithm :
         {best, dimension_order, greedy, spanning_tree, flooding, exact}) {
      if (algorithm == dimension_order && !topology.grid) continue;
      request.algorithm = algorithm;
      for (const CastGoal goal : {CastGoal::steps, CastGoal::traffic}) {
        request.goal = goal;
        const Cost cost = played(topology, request);
        const CastSchedule schedule = plan_cast(topology, request);
        EXPECT_LE(schedule.least_steps, quickest.first);
        EXPECT_LE(schedule.least_traffic, lightest.second);
        if (algorithm == exact || algorithm == best) {
          EXPECT_EQ(cost, goal == CastGoal::steps ? quickest : lightest);
          EXPECT_TRUE(schedule.optimal());
        } else if (algorithm == dimension_order ||
                   (model == all_port && algorithm != spanning_tree)) {
          EXPECT_EQ(cost.first, quickest.first);
        } else if (algorithm == spanning_tree && !topology.graph->directed()) {
          EXPECT_LE(cost.second, 2 * lightest.second);
        }
      }
    }
  }
}

TEST(Cast, MatchesBruteForceOnSmallNetworks) {
  Random random(7);
  for (const CastModel model : {one_direction, all_port}) {
    for (const char* name : {"mesh:4x3", "torus:4x3", "hypercube:3", "ring:9", "uniring:5",
                             "mesh:2x3x2", "chordal:10,3", "shuffle-exchange:8", "tree:7"})
      expect_exact(parse_topology(name), model, random);
    for (std::uint32_t round = 0; round < 30; ++round)
      expect_exact(random_graph(random, 4 + round % 8, round % 7, round % 3 == 0), model, random);
  }
}

TEST(Cast, BroadcastOnAFourCubeTakesFourStepsInAnyOrder) {
  CastRequest request{Node{5}};
  request.order = {0, 1, 2, 3};
  do {
    EXPECT_EQ(played(parse_topology("hypercube:4"), request), Cost(4, 15));
  } while (std::next_permutation(request.order.begin(), request.order.end()));
}

TEST(Cast, BroadcastOnAMeshTakesRowsPlusColumnsLessTwo) {
  for (const auto& [rows, columns] : {Cost(3, 4), Cost(8, 8), Cost(2, 7)}) {
    const Topology mesh = parse_topology(fmt::format("mesh:{}x{}", columns, rows));
    for (std::uint32_t source = 0; source < rows * columns; ++source) {
      for (const CastAlgorithm algorithm : {best, dimension_order, greedy, exact})
        EXPECT_EQ(played(mesh, {Node{source}, {}, {}, algorithm}),
                  Cost(rows + columns - 2, rows * columns - 1));
    }
  }
  EXPECT_EQ(played(parse_topology("torus:64x32x32"), {Node{9}, {}, all_port}), Cost(64, 65535));
}

TEST(Cast, ABarrelShifterDoublesItsHoldersInEachStep) {
  EXPECT_EQ(played(parse_topology("barrel:256"), {Node{3}, {}, one_direction}), Cost(8, 255));
}

TEST(Cast, TheOrderMattersForAMulticast) {
  const Topology square = parse_topology("hypercube:2");
  CastRequest request{Node{0}, nodes({1, 3})};
  EXPECT_EQ(played(square, request), Cost(2, 2));
  request.order = {0, 1};
  EXPECT_EQ(played(square, request), Cost(2, 2));
  request.order = {1, 0};
  EXPECT_EQ(played(square, request), Cost(2, 3));
}

TEST(Cast, TheGreedyRuleGoesWhereMostDestinationsWait) {
  // Bit 2 is set in three destinations, bit 1 in two and bit 0 in one.
  const CastSchedule schedule =
      plan_cast(parse_topology("hypercube:3"), {Node{0}, nodes({4, 6, 7}), {}, greedy});
  std::vector<Node> order;
  order.reserve(schedule.sends.size());
  for (const CastSend& send : schedule.sends) order.push_back(send.to);
  EXPECT_EQ(order, nodes({4, 6, 7}));
}

TEST(Cast, LeastTrafficIsASteinerTree) {
  // Three points of a mesh are joined by half the perimeter of their box, and the four ends of a
  // cross by its arms.
  const Topology mesh = parse_topology("mesh:21x21");
  const CastRequest three{Node{0}, nodes({20 + 21 * 7, 9 + 21 * 15}), {}, exact, CastGoal::traffic};
  EXPECT_EQ(played(mesh, three).second, 20U + 15);
  const CastRequest cross{Node{10}, nodes({210, 230, 430}), {}, exact, CastGoal::traffic};
  EXPECT_EQ(played(mesh, cross).second, 40U);
}

TEST(Cast, ReachesEveryNodeOfEachStaticFamily) {
  for (const std::string& name : router_families()) {
    const Topology topology = described(name).shaped_topology();
    if (topology.structure.is_dynamic() || topology.has_failures) continue;
    SCOPED_TRACE(name);
    for (const CastModel model : {one_direction, all_port}) {
      for (const CastAlgorithm algorithm : {greedy, spanning_tree, flooding})
        played(topology, {Node{1}, {}, model, algorithm});
    }
  }
}

}  // namespace
}  // namespace weft::test
