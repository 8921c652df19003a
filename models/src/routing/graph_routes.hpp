#pragma once

#include <memory>
#include <string_view>

#include "routing/route_table.hpp"

// Tables for any graph (docs/routing.md).
namespace weft::detail {

/// Hops whose VC set is one bit, for a *layer*. No cycle of waiting lies within a layer, and paths
/// never move up a layer.
struct LayeredTable {
  HopTable hops;
  std::uint32_t layers = 1;
};

/// Shortest paths in one layer, for graphs in which those cannot form a cycle.
LayeredTable shortest_paths(const Topology& topology);

/// Shortest paths, which drop a layer at each turn from down to up. They use as many layers as they
/// must, or one more if `vcs` allows and that spreads the load.
LayeredTable layered_paths(const Topology& topology, std::uint32_t vcs);

/// Paths that go up towards a root and then down, in one layer. Links must be two-way.
LayeredTable up_down_paths(const Topology& topology);

/// Local, global, local.
LayeredTable dragonfly_paths(const Topology& topology);

/// The lowest digit first.
LayeredTable flatfly_paths(const Topology& topology);

/// Splits `vcs` VCs between the layers.
std::shared_ptr<const Routing> make_table_routing(const Topology& topology, LayeredTable table,
                                                  std::uint32_t vcs);

/// Two shortest ways from each router, with `escape` on the lowest VCs.
std::shared_ptr<const Routing> make_adaptive_table_routing(const Topology& topology,
                                                           LayeredTable escape, std::uint32_t vcs);

/// A user's table: lines of `ROUTER DESTINATION NEXT [VC...]`. Throws an OptionError for `routes`.
std::shared_ptr<const Routing> make_user_table_routing(const Topology& topology,
                                                       std::string_view text, std::uint32_t vcs,
                                                       std::uint32_t classes);

}  // namespace weft::detail
