#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <weft/topology/graph.hpp>
#include <weft/topology/grid.hpp>
#include <weft/topology/staged.hpp>

namespace weft {

/// What a family knows of its graph, which routings and analyses can use.
struct Structure {
  enum class Kind {
    any,
    tree,       ///< every shortest path goes up and then down, as in a fat tree
    dragonfly,  ///< `radix` routers to a group
    flatfly,   ///< a router's number has digits of base `radix`, and is joined to those that differ
               ///< in one
    switched,  ///< packets cross switches in one direction: a dynamic network
    bus,       ///< switched, with one shared channel from port 0 of router 0
  };

  Kind kind = Kind::any;
  std::uint32_t radix = 0;
  /// Whether it looks the same from every router, port for port, as a Cayley graph does.
  bool alike_by_port = false;
  /// Whether distances are the same from every terminal.
  bool alike_from_terminals = false;
  std::optional<std::uint64_t> bisection;

  bool is_dynamic() const { return kind == Kind::switched || kind == Kind::bus; }
};

/// Which GPUs reach each other over NVLink.
struct GpuSystem {
  std::vector<std::vector<std::uint32_t>> links;  ///< the k of each NVk
  bool switched = false;                          ///< k is each GPU's total into NVSwitch
  std::string rule;                               ///< how that was decided
};

/// The shape of a network: a graph of routers, or columns of switches. Copies share the tables.
struct Topology {
  std::string name;
  /// Whether `name` is a shorthand that gives this topology.
  bool is_shorthand = false;

  std::shared_ptr<const Graph> graph;
  std::shared_ptr<const Grid> grid;  ///< beside `graph`, if that is a grid
  std::shared_ptr<const StagedNetwork> staged;
  std::shared_ptr<const GpuSystem> gpus;
  Structure structure;

  /// In a single-stage network, the interconnection function of each port.
  std::vector<std::string> functions;
  /// In a multiport memory, the first terminals are processors and the rest are memories.
  std::uint32_t processors = 0;
  /// Sorted. They keep their numbers and their terminals, and have no links.
  std::vector<Node> failed_routers;
  bool has_failures = false;

  bool is_failed(Node router) const {
    return std::binary_search(failed_routers.begin(), failed_routers.end(), router);
  }
  std::uint32_t terminals() const { return staged ? staged->ports() : graph->terminals(); }
};

Topology make_topology(std::string name, const Grid& grid);
Topology make_topology(std::string name, Graph graph, Structure structure = {});
Topology make_topology(std::string name, StagedNetwork network);
Topology make_topology(std::string name, GpuSystem gpus);

/// Reads a shorthand such as `torus:4x4` or `omega:8`.
Topology parse_topology(std::string_view shorthand);

/// A sample shorthand of each family.
std::vector<std::string> topology_examples();

/// Reads a terminal's number: decimal, binary (`0b101`) or, on a grid, coordinates (`2x1`,
/// `(2,1)`).
Node parse_node(const Topology& topology, std::string_view text);

}  // namespace weft
