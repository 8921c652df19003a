#include "topology/single_stage.hpp"

#include <fmt/core.h>

#include "topology/functions.hpp"

namespace weft::detail {
namespace {

// `arrivals` gives, for each function, the port at which its channels arrive.
Topology from_functions(std::uint32_t bits, std::vector<std::string> names,
                        const std::vector<std::uint32_t>& arrivals) {
  require_size(0, 0, static_cast<double>(names.size() << bits));
  std::vector<Permutation> tables;
  tables.reserve(names.size());
  for (const std::string& name : names)
    tables.push_back(interconnection_function(name, 1U << bits).value());
  Graph graph;
  std::vector<Channel> channels(names.size());
  for (std::uint32_t node = 0; node < 1U << bits; ++node) {
    for (std::size_t port = 0; port < names.size(); ++port) {
      channels[port] = tables[port][node] == node
                           ? Channel{}
                           : Channel{Node{tables[port][node]}, Port{arrivals[port]}};
    }
    graph.add_router(channels);
  }
  graph.set_terminals_on_each_router(1);
  Topology topology = make_topology({}, std::move(graph));
  topology.functions = std::move(names);
  return topology;
}

}  // namespace

Topology single_stage_cube(std::uint32_t bits) {
  Topology topology = make_topology({}, Grid(std::vector<Grid::Extent>(bits, {2, false})));
  for (std::uint32_t bit = 0; bit < bits; ++bit)
    topology.functions.push_back(fmt::format("cube_{}", bit));
  return topology;
}

Topology shuffle_exchange(std::uint32_t bits) {
  return from_functions(bits, {"shuffle", "exchange"}, {0, 1});
}

Topology pm2i(std::uint32_t bits) {
  std::vector<std::string> names;
  std::vector<std::uint32_t> arrivals;
  for (std::uint32_t port = 0; port < 2 * bits - 1; ++port) {
    names.push_back(fmt::format("pm2{}{}", port % 2 == 0 ? '+' : '-', port / 2));
    arrivals.push_back(std::min(port ^ 1, 2 * bits - 2));
  }
  Topology topology = from_functions(bits, std::move(names), arrivals);
  topology.structure.alike_by_port = topology.structure.alike_from_terminals = true;
  return topology;
}

}  // namespace weft::detail
