#include "routing/graph_routes.hpp"

#include <algorithm>
#include <bit>
#include <weft/base/error.hpp>

namespace weft::detail {
namespace {

// A channel goes *up* if it leads to a router that a search from the lowest one finds earlier.
class Ranks {
 public:
  explicit Ranks(const Graph& graph) : rank_(graph.routers(), kUnreached) {
    BreadthFirst search;
    for (std::uint32_t root = 0; root < graph.routers(); ++root) {
      if (rank_[root] != kUnreached) continue;
      search.run(graph, Node{root}, [&](Node, const Channel& channel) {
        return rank_[raw(channel.to)] == kUnreached;
      });
      for (const Node router : search.order) {
        rank_[raw(router)] = by_rank_.size();
        by_rank_.push_back(router);
      }
    }
  }

  bool goes_up(Node from, Node to) const { return rank_[raw(to)] < rank_[raw(from)]; }
  const std::vector<Node>& by_rank() const { return by_rank_; }

 private:
  std::vector<std::uint32_t> rank_;
  std::vector<Node> by_rank_;
};

// Builds a table one destination at a time. Among equal ways on, a router takes the channel that
// uniform traffic has loaded least so far.
class TableBuilder {
 public:
  explicit TableBuilder(const Topology& topology)
      : table{HopTable(topology)},
        graph(*topology.graph),
        reversed(graph.reversed()),
        gpus_(topology.gpus ? topology.gpus->links.size() : 0),
        sources_(graph.entry_counts()),
        load_(graph.channel_slots()) {}

  /// Calls `visit(destination)` with `search` holding the distances to it.
  template <typename Visit>
  void for_each_destination(Visit visit) {
    for (std::uint32_t terminal = 0; terminal < graph.terminals(); ++terminal) {
      const Node router = graph.exit(Node{terminal}).router;
      if (terminal == 0 || router != graph.exit(Node{terminal - 1}).router)
        search.run(reversed, router);
      visit(Node{terminal});
    }
  }

  bool leads_nearer(Node from, const Channel& channel) const {
    return channel.connected() &&
           search.distance[raw(channel.to)] == search.distance[raw(from)] - 1;
  }

  /// `order` starts at the destination, and no path leads to a later router of it.
  template <typename Allows, typename Chosen>
  void choose_hops(Node destination, const std::vector<Node>& order, Allows allows, Chosen chosen) {
    const std::optional<Port> own_link = link_of(destination);
    flow_ = sources_;
    for (std::size_t i = order.size(); i-- > 1;) {
      const Node router = order[i];
      const auto channels = graph.channels(router);
      std::uint64_t* const load = &load_[graph.channel_index({router, Port{0}})];
      std::uint32_t best = kUnreached;
      for (std::uint32_t port = 0; port < channels.size(); ++port) {
        if (allows(router, channels[port]) && (best == kUnreached || load[port] < load[best]))
          best = port;
      }
      for (std::uint32_t port = 0; own_link && port < channels.size(); ++port) {
        if (channels[port].to == order[0] && channels[port].port == *own_link &&
            allows(router, channels[port]))
          best = port;
      }
      load[best] += flow_[raw(router)];
      flow_[raw(channels[best].to)] += flow_[raw(router)];
      table.hops.set(router, destination, {Port{best}, 1});
      chosen(router, channels[best].to);
    }
  }

  LayeredTable table;
  const Graph& graph;
  Graph reversed;
  BreadthFirst search;

 private:
  // The terminals of a GPU that has several share out its links, so that a neighbor can drive every
  // link of a bond.
  std::optional<Port> link_of(Node terminal) const {
    if (gpus_ == 0 || graph.terminals() == gpus_) return std::nullopt;
    const std::uint32_t each = graph.terminals() / gpus_;
    std::uint32_t most_links = 0;
    for (std::uint32_t gpu = 0; gpu < gpus_; ++gpu)
      most_links = std::max<std::uint32_t>(most_links, graph.channels(Node{gpu}).size());
    return Port{raw(terminal) % each * most_links / each};
  }

  std::uint32_t gpus_;
  std::vector<std::uint32_t> sources_;
  std::vector<std::uint32_t> flow_;
  std::vector<std::uint64_t> load_;
};

void ignore_choice(Node /*from*/, Node /*to*/) {}

// A path's *level* is twice its turns from down to up, plus 1 if it starts upward.
std::uint32_t level_before(bool goes_up, std::uint32_t level) {
  return goes_up ? level | 1 : level + level % 2;
}

std::vector<std::uint32_t> lowest_levels(const TableBuilder& builder, const Ranks& ranks) {
  std::vector<std::uint32_t> levels(builder.graph.routers());
  for (std::size_t i = 1; i < builder.search.order.size(); ++i) {
    const Node router = builder.search.order[i];
    std::uint32_t lowest = kUnreached;
    for (const Channel& channel : builder.graph.channels(router)) {
      if (builder.leads_nearer(router, channel))
        lowest = std::min(lowest,
                          level_before(ranks.goes_up(router, channel.to), levels[raw(channel.to)]));
    }
    levels[raw(router)] = lowest;
  }
  return levels;
}

template <typename Next>
LayeredTable by_rule(const Topology& topology, std::uint32_t layers, Next next) {
  const Graph& graph = *topology.graph;
  LayeredTable table{HopTable(topology), layers};
  for (std::uint32_t terminal = 0; terminal < graph.terminals(); ++terminal) {
    const std::uint32_t goal = raw(graph.exit(Node{terminal}).router);
    for (std::uint32_t router = 0; router < graph.routers(); ++router) {
      if (router == goal) continue;
      const auto [to, layer] = next(router, goal);
      const auto channels = graph.channels(Node{router});
      const auto found =
          std::find_if(channels.begin(), channels.end(),
                       [node = Node{to}](const Channel& channel) { return channel.to == node; });
      table.hops.set(
          Node{router}, Node{terminal},
          {static_cast<Port>(found - channels.begin()), static_cast<VcSet>(1U << layer)});
    }
  }
  return table;
}

void spread_layers(LayeredTable& table, std::uint32_t vcs, VcSet terminal_vcs) {
  table.hops.change_vcs(
      [&](VcSet layer) { return vc_share(std::countr_zero(layer), table.layers, vcs); },
      terminal_vcs);
}

}  // namespace

LayeredTable shortest_paths(const Topology& topology) {
  TableBuilder builder(topology);
  builder.for_each_destination([&](Node destination) {
    builder.choose_hops(
        destination, builder.search.order,
        [&](Node from, const Channel& channel) { return builder.leads_nearer(from, channel); },
        ignore_choice);
  });
  return std::move(builder.table);
}

LayeredTable layered_paths(const Topology& topology, std::uint32_t vcs) {
  constexpr std::uint32_t kVcSetBits = 16;
  TableBuilder builder(topology);
  const Ranks ranks(builder.graph);
  std::uint32_t needed = 1;
  builder.for_each_destination([&](Node) {
    for (const std::uint32_t level : lowest_levels(builder, ranks))
      needed = std::max(needed, level / 2 + 1);
  });
  const std::uint32_t highest_level = 2 * (needed < vcs ? needed + 1 : needed) - 1;

  builder.for_each_destination([&](Node destination) {
    std::vector<std::uint32_t> levels = lowest_levels(builder, ranks);
    std::vector<std::uint32_t> caps(levels.size(), highest_level);
    const auto allows = [&](Node from, const Channel& channel) {
      return builder.leads_nearer(from, channel) &&
             level_before(ranks.goes_up(from, channel.to), levels[raw(channel.to)]) <=
                 caps[raw(from)];
    };
    builder.choose_hops(destination, builder.search.order, allows, [&](Node from, Node to) {
      const std::uint32_t cap = caps[raw(from)];
      caps[raw(to)] = std::min(caps[raw(to)],
                               level_before(ranks.goes_up(from, to), cap) <= cap ? cap : cap - 1);
    });
    for (std::size_t i = 1; i < builder.search.order.size(); ++i) {
      const Node router = builder.search.order[i];
      const Port port = builder.table.hops.at(router, destination).port;
      const Node to = builder.graph.channels(router)[raw(port)].to;
      const std::uint32_t layer =
          (levels[raw(router)] = level_before(ranks.goes_up(router, to), levels[raw(to)])) / 2;
      builder.table.layers = std::max(builder.table.layers, layer + 1);
      builder.table.hops.set(router, destination,
                             {port, static_cast<VcSet>(1U << std::min(layer, kVcSetBits - 1))});
    }
  });
  return std::move(builder.table);
}

LayeredTable up_down_paths(const Topology& topology) {
  TableBuilder builder(topology);
  const Graph& graph = builder.graph;
  const Ranks ranks(graph);
  for (std::uint32_t terminal = 0; terminal < graph.terminals(); ++terminal) {
    // A router goes down if that alone gets there, and otherwise up, to one whose distance is
    // known.
    BreadthFirst& downward = builder.search;
    downward.run(builder.reversed, graph.exit(Node{terminal}).router,
                 [&](Node to, const Channel& from) { return !ranks.goes_up(from.to, to); });
    std::vector<std::uint32_t> distance = downward.distance;
    std::vector<Node> order = downward.order;
    for (const Node router : ranks.by_rank()) {
      if (distance[raw(router)] != kUnreached) continue;
      for (const Channel& channel : graph.channels(router)) {
        if (!channel.connected() || !ranks.goes_up(router, channel.to) ||
            distance[raw(channel.to)] == kUnreached)
          continue;
        distance[raw(router)] = std::min(distance[raw(router)], distance[raw(channel.to)] + 1);
      }
      if (distance[raw(router)] != kUnreached) order.push_back(router);
    }
    const auto allows = [&](Node from, const Channel& channel) {
      if (!channel.connected()) return false;
      if (downward.distance[raw(from)] != kUnreached)
        return !ranks.goes_up(from, channel.to) && builder.leads_nearer(from, channel);
      return ranks.goes_up(from, channel.to) &&
             distance[raw(channel.to)] == distance[raw(from)] - 1;
    };
    builder.choose_hops(Node{terminal}, order, allows, ignore_choice);
  }
  return std::move(builder.table);
}

LayeredTable dragonfly_paths(const Topology& topology) {
  const std::uint32_t members = topology.structure.radix;
  const std::uint32_t groups = topology.graph->routers() / members;
  // For two groups, the ends of the link between them.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> bridges(std::size_t{groups} * groups);
  topology.graph->for_each_channel([&](Socket from, const Channel& channel) {
    bridges[raw(from.router) / members * groups + raw(channel.to) / members] = {raw(from.router),
                                                                                raw(channel.to)};
  });
  return by_rule(topology, 2, [&](std::uint32_t router, std::uint32_t goal) {
    if (router / members == goal / members) return std::pair(goal, 0U);
    const auto [near, far] = bridges[router / members * groups + goal / members];
    return std::pair(router == near ? far : near, 1U);
  });
}

LayeredTable flatfly_paths(const Topology& topology) {
  const std::uint32_t radix = topology.structure.radix;
  return by_rule(topology, 1, [&](std::uint32_t router, std::uint32_t goal) {
    std::uint32_t weight = 1;
    while (router / weight % radix == goal / weight % radix) weight *= radix;
    return std::pair(router + (goal / weight % radix - router / weight % radix) * weight, 0U);
  });
}

std::shared_ptr<const Routing> make_table_routing(const Topology& topology, LayeredTable table,
                                                  std::uint32_t vcs) {
  Routing::Traits traits;
  traits.vcs_needed = table.layers;
  traits.ordered = vcs == 1 || vcs == table.layers;
  spread_layers(table, vcs, first_vcs(traits.ordered ? 1 : vcs));
  std::vector<HopTable> tables;
  tables.push_back(std::move(table.hops));
  return std::make_shared<TableRouting>(*topology.graph, tables, traits);
}

std::shared_ptr<const Routing> make_adaptive_table_routing(const Topology& topology,
                                                           LayeredTable escape, std::uint32_t vcs) {
  const std::uint32_t escape_vcs = std::clamp(vcs - 1, 1U, escape.layers);
  const Routing::Traits traits{true, first_vcs(escape_vcs), false, escape.layers + 1};
  spread_layers(escape, escape_vcs, first_vcs(vcs));

  // The second way is the next shortest one after the first, in the order of ports.
  std::vector<HopTable> tables(2, shortest_paths(topology).hops);
  TableBuilder builder(topology);
  builder.for_each_destination([&](Node destination) {
    for (std::size_t i = 1; i < builder.search.order.size(); ++i) {
      const Node router = builder.search.order[i];
      const auto channels = builder.graph.channels(router);
      std::uint32_t port = raw(tables[0].at(router, destination).port);
      do port = (port + 1) % channels.size();
      while (!builder.leads_nearer(router, channels[port]));
      tables[1].set(router, destination, {Port{port}, 1});
    }
  });
  for (HopTable& table : tables)
    table.change_vcs([&](VcSet) { return first_vcs(vcs) ^ traits.escape_vcs; }, first_vcs(vcs));
  tables.push_back(std::move(escape.hops));
  return std::make_shared<TableRouting>(*topology.graph, tables, traits);
}

}  // namespace weft::detail
