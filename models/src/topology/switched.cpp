// Dynamic networks of routers, which packets cross in one direction.
#include <array>
#include <cmath>

#include "topology/families.hpp"

namespace weft::detail {
namespace {

template <typename EndsOf>
Topology switched(Graph graph, std::uint32_t terminals, EndsOf ends_of,
                  Structure::Kind kind = Structure::Kind::switched) {
  std::vector<Graph::Ends> ends(terminals);
  for (std::uint32_t terminal = 0; terminal < terminals; ++terminal)
    ends[terminal] = ends_of(terminal);
  graph.set_terminals(ends);
  return make_topology({}, std::move(graph), {kind, 0, false, true, std::nullopt});
}

std::uint32_t checked_terminals(std::uint64_t terminals) {
  require_at_least(terminals, 2, "terminals");
  require_size(0, static_cast<double>(terminals), 0);
  return static_cast<std::uint32_t>(terminals);
}

}  // namespace

// Each stage but the last sets one digit of the switch number, from the highest down.
Topology butterfly_of_routers(const Sizes& radix_and_stages) {
  require_at_least(radix_and_stages[0], 2, "ports to a switch");
  require_at_least(radix_and_stages[1], 1, "stages");
  const auto real_stages = static_cast<double>(radix_and_stages[1]);
  const double terminals = std::pow(radix_and_stages[0], real_stages);
  require_size(real_stages * std::pow(radix_and_stages[0], real_stages - 1), terminals,
               real_stages * terminals);
  const auto radix = static_cast<std::uint32_t>(radix_and_stages[0]);
  const auto stages = static_cast<std::uint32_t>(real_stages);
  const auto width = static_cast<std::uint32_t>(std::lround(terminals)) / radix;

  GraphBuilder builder(stages * width);
  for (std::uint32_t stage = 0, weight = width / radix; stage + 1 < stages;
       ++stage, weight /= radix) {
    for (std::uint32_t index = 0; index < width; ++index) {
      const std::uint32_t others = index - index / weight % radix * weight;
      for (std::uint32_t digit = 0; digit < radix; ++digit)
        builder.one_way(stage * width + index, (stage + 1) * width + others + digit * weight);
    }
  }
  return switched(builder.build(), width * radix, [&](std::uint32_t terminal) {
    return Graph::Ends{Node{terminal / radix}, Node{(stages - 1) * width + terminal / radix}};
  });
}

Topology clos(const Sizes& middles_terminals_and_edges) {
  for (const std::uint64_t number : middles_terminals_and_edges)
    require_at_least(number, 1, "of each");
  const auto real = [&](std::size_t index) {
    return static_cast<double>(middles_terminals_and_edges[index]);
  };
  require_size(real(0) + 2 * real(2), real(1) * real(2), 2 * real(0) * real(2));
  const auto middles = static_cast<std::uint32_t>(real(0));
  const auto each = static_cast<std::uint32_t>(real(1));
  const auto edges = static_cast<std::uint32_t>(real(2));

  GraphBuilder builder(middles + 2 * edges);
  for (std::uint32_t edge = 0; edge < edges; ++edge) {
    for (std::uint32_t middle = edges; middle < edges + middles; ++middle) {
      builder.one_way(edge, middle);
      builder.one_way(middle, edges + middles + edge);
    }
  }
  return switched(builder.build(), checked_terminals(each * edges), [&](std::uint32_t terminal) {
    return Graph::Ends{Node{terminal / each}, Node{edges + middles + terminal / each}};
  });
}

// One router arbitrates for the shared channel, and another fans it out. Output 0 is the one that
// the bus's arbiter governs, so the second router leaves it unused.
Topology bus(const Sizes& terminals) {
  Graph graph;
  graph.add_router(std::array{Channel{Node{1}, Port{0}}});
  graph.add_router(std::array{Channel{}});
  return switched(
      std::move(graph), checked_terminals(terminals[0]),
      [](std::uint32_t) {
        return Graph::Ends{Node{0}, Node{1}};
      },
      Structure::Kind::bus);
}

Topology crossbar(const Sizes& terminals) {
  return switched(GraphBuilder(1).build(), checked_terminals(terminals[0]),
                  [](std::uint32_t) { return Graph::Ends{}; });
}

Topology multiport_memory(const Sizes& processors_and_memories) {
  for (const std::uint64_t number : processors_and_memories) {
    require_at_least(number, 1, "of each");
    require_size(0, static_cast<double>(number), 0);
  }
  Topology topology = crossbar({processors_and_memories[0] + processors_and_memories[1]});
  topology.processors = static_cast<std::uint32_t>(processors_and_memories[0]);
  return topology;
}

Graph routers_of(const StagedNetwork& network) {
  require_size(static_cast<double>(network.switches()), 0, 0);
  const std::uint32_t last = network.columns() - 1;
  const auto router_at = [&](std::uint32_t column, std::uint32_t position) {
    return static_cast<Node>(network.switch_index(column, position));
  };
  Graph graph;
  for (std::uint32_t column = 0; column <= last; ++column) {
    for (std::uint32_t upper = 0; upper < network.ports(); upper += 2) {
      std::vector<Channel> channels;
      for (std::uint32_t out = upper; column < last && out < upper + 2; ++out) {
        const std::uint32_t in = network.links(column + 1)[out];
        channels.push_back({router_at(column + 1, in), Port{in % 2}});
      }
      graph.add_router(channels);
    }
  }
  const Permutation leaves_at = inverse(network.links(network.columns()));
  std::vector<Graph::Ends> ends(network.ports());
  for (std::uint32_t terminal = 0; terminal < network.ports(); ++terminal) {
    ends[terminal] = {router_at(0, network.links(0)[terminal]),
                      router_at(last, leaves_at[terminal])};
  }
  graph.set_terminals(ends);
  return graph;
}

}  // namespace weft::detail
