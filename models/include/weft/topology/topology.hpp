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
  /// The families that have routings or analyses of their own.
  enum class Kind {
    any,        ///< nothing is known
    tree,       ///< every shortest path goes up and then down, as in a fat tree
    dragonfly,  ///< `radix` routers to a group
    flatfly,    ///< routers are joined if their numbers differ in one digit of base `radix`
    switched,   ///< packets cross switches in one direction: a dynamic network
    bus,        ///< switched, with one shared channel from port 0 of router 0
  };

  Kind kind = Kind::any;
  std::uint32_t radix = 0;  ///< of a dragonfly or a flattened butterfly
  /// Whether it looks the same from every router, port for port, as a Cayley graph does.
  bool alike_by_port = false;
  /// Whether distances are the same from every terminal.
  bool alike_from_terminals = false;
  /// The links that the best cut into halves crosses, if the family has a formula for it.
  std::optional<std::uint64_t> bisection;

  /// Whether terminals are joined through switches, and not each on a router of its own.
  bool is_dynamic() const { return kind == Kind::switched || kind == Kind::bus; }
};

/// Which GPUs reach each other over NVLink.
struct GpuSystem {
  /// The links between each two GPUs: the k of the NVk that `nvidia-smi topo -m` shows.
  std::vector<std::vector<std::uint32_t>> links;
  bool switched = false;  ///< whether k is instead each GPU's total of links into NVSwitch
  std::string rule;       ///< how `switched` was decided, as a phrase for reports
};

/// The shape of a network: a graph of routers, or columns of switches. Copies share the tables.
struct Topology {
  std::string name;  ///< for reports, such as "torus:4x4"
  /// Whether `name` is a shorthand that gives this topology.
  bool is_shorthand = false;
  /// How the shorthand was read, if the user may have meant another network by it.
  std::string reading;

  std::shared_ptr<const Graph> graph;           ///< null for columns of switches
  std::shared_ptr<const Grid> grid;             ///< beside `graph`, if that is a grid
  std::shared_ptr<const StagedNetwork> staged;  ///< null for routers
  std::shared_ptr<const GpuSystem> gpus;        ///< beside `graph`, if that came from a matrix
  Structure structure;                          ///< of `graph`

  /// In a single-stage network, the interconnection function of each port.
  std::vector<std::string> functions;
  /// In a multiport memory, the first terminals are processors and the rest are memories.
  std::uint32_t processors = 0;
  /// The routers that do not work, in order. They keep their numbers and their terminals, and have
  /// no links.
  std::vector<Node> failed_routers;
  bool has_failures = false;  ///< whether the user named any failed link or router

  /// Whether the router is one of `failed_routers`.
  bool is_failed(Node router) const {
    return std::binary_search(failed_routers.begin(), failed_routers.end(), router);
  }
  /// The places at which packets enter and leave the network.
  std::uint32_t terminals() const { return staged ? staged->ports() : graph->terminals(); }
};

/// A grid, with a terminal on each router.
Topology make_topology(std::string name, const Grid& grid);
/// Any graph of routers. What `structure` claims is not checked.
Topology make_topology(std::string name, Graph graph, Structure structure = {});
/// A multistage network of exchange switches.
Topology make_topology(std::string name, StagedNetwork network);
/// A router with a terminal for each GPU, and one more without a terminal for NVSwitch.
Topology make_topology(std::string name, GpuSystem gpus);

/// Reads a shorthand such as `torus:4x4` or `omega:8`. Throws an InputError if it is none.
Topology parse_topology(std::string_view shorthand);

/// A sample shorthand of each family.
std::vector<std::string> topology_examples();

/// Reads a terminal's number: decimal, binary (`0b101`, `101B`) or, on a grid, coordinates (`2x1`,
/// `(2,1)`).
Node parse_node(const Topology& topology, std::string_view text);

}  // namespace weft
