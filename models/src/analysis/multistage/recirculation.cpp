#include "analysis/multistage/recirculation.hpp"

#include <algorithm>
#include <weft/base/error.hpp>

namespace weft::detail {

std::vector<Recirculation> shortest_recirculation(const Topology& topology, Pair pair) {
  const Graph& graph = *topology.graph;
  std::vector<Channel> came_from(graph.routers());
  std::vector<Node> frontier{pair.source};
  came_from[raw(pair.source)].to = pair.source;
  for (std::size_t i = 0; i < frontier.size() && !came_from[raw(pair.destination)].connected();
       ++i) {
    const auto channels = graph.channels(frontier[i]);
    for (std::uint32_t port = 0; port < channels.size(); ++port) {
      if (!channels[port].connected() || came_from[raw(channels[port].to)].connected()) continue;
      came_from[raw(channels[port].to)] = {frontier[i], Port{port}};
      frontier.push_back(channels[port].to);
    }
  }
  if (!came_from[raw(pair.destination)].connected()) {
    throw InputError("{} has no path from {} to {}", topology.name, raw(pair.source),
                     raw(pair.destination));
  }
  std::vector<Recirculation> steps;
  for (Node node = pair.destination; node != pair.source; node = came_from[raw(node)].to) {
    steps.push_back({topology.functions.at(raw(came_from[raw(node)].port)), node});
  }
  std::reverse(steps.begin(), steps.end());
  return steps;
}

}  // namespace weft::detail
