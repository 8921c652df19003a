#include <algorithm>
#include <bliss/graph.hh>
#include <map>
#include <weft/topology/permutation.hpp>

#include "analysis/graph/link_graph.hpp"

namespace weft::detail {
namespace {

struct Orbits {
  std::uint32_t root(std::uint32_t router) {
    while (parent[router] != router) router = parent[router] = parent[parent[router]];
    return router;
  }

  static void merge(void* self, unsigned /*size*/, const unsigned* automorphism) {
    auto& orbits = *static_cast<Orbits*>(self);
    for (std::uint32_t router = 0; router < orbits.parent.size(); ++router)
      orbits.parent[orbits.root(router)] = orbits.root(automorphism[router]);
  }

  std::vector<std::uint32_t> parent;
};

}  // namespace

// bliss has no parallel or labelled edges, so each bundle of channels becomes a colored vertex.
bool looks_alike_from(const Graph& graph, const std::vector<Node>& routers) {
  bliss::Digraph colored(graph.routers());
  for (const Node router : routers) colored.change_color(raw(router), 1);
  std::map<std::vector<std::uint32_t>, unsigned> colors;
  for (std::uint32_t router = 0; router < graph.routers(); ++router) {
    std::map<Node, std::vector<std::uint32_t>> bundles;
    for (const Channel& channel : graph.channels(Node{router})) {
      if (channel.connected()) bundles[channel.to].push_back(channel.cycles);
    }
    for (auto& [to, lengths] : bundles) {
      std::sort(lengths.begin(), lengths.end());
      const unsigned bundle =
          colored.add_vertex(colors.try_emplace(lengths, colors.size() + 2).first->second);
      colored.add_edge(router, bundle);
      colored.add_edge(bundle, raw(to));
    }
  }
  Orbits orbits{identity(graph.routers())};
  bliss::Stats statistics;
  // With it, bliss 0.73 leaks memory on a graph that has no symmetry.
  colored.set_component_recursion(false);
  colored.find_automorphisms(statistics, Orbits::merge, &orbits);
  return std::all_of(routers.begin(), routers.end(), [&](Node router) {
    return orbits.root(raw(router)) == orbits.root(raw(routers[0]));
  });
}

}  // namespace weft::detail
