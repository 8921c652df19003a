#include <algorithm>
#include <array>
#include <cmath>
#include <weft/analysis/link_load.hpp>
#include <weft/base/error.hpp>

#include "fabric/router_fabric.hpp"
#include "routing/grid_routing.hpp"

namespace weft {

using namespace detail;

namespace {

constexpr double kMostRoutes = 3e8;

// Pushes the flows into one destination down their routes, merging them where they meet.
class FlowPusher {
 public:
  FlowPusher(const Graph& graph, std::vector<double>& loads)
      : graph_(graph), loads_(loads), states_(graph.routers()) {}

  void push(const Routing& routing, Node destination, const std::vector<Demand::Flow>& flows,
            double scale) {
    const Address goal = routing.terminal_address(destination);
    const bool adaptive = routing.traits().adaptive;
    ++round_;
    visited_.clear();
    for (const auto [source, flits] : flows)
      visit(graph_.entry(source).router).flow += flits * scale;
    // NOLINTNEXTLINE(modernize-loop-convert): visiting adds more
    for (std::size_t i = 0; i < visited_.size(); ++i) {
      const Node router = visited_[i];
      const Route route = routing.route_one(routing.router_address(router), goal);
      states_[raw(router)].ways = {route.first, adaptive ? route.second : route.first};
      for_each_way(router, [&](Socket, Node to) { ++visit(to).feeders; });
    }
    std::erase_if(visited_, [&](Node router) { return states_[raw(router)].feeders > 0; });
    while (!visited_.empty()) {
      const Node router = visited_.back();
      visited_.pop_back();
      for_each_way(router, [&](Socket from, Node to) {
        loads_[graph_.channel_index(from)] += states_[raw(router)].flow / 2;
        states_[raw(to)].flow += states_[raw(router)].flow / 2;
        if (--states_[raw(to)].feeders == 0) visited_.push_back(to);
      });
    }
  }

 private:
  struct State {
    std::uint64_t round = 0;
    double flow = 0;
    std::uint32_t feeders = 0;
    std::array<Hop, 2> ways{};
  };

  State& visit(Node router) {
    State& state = states_[raw(router)];
    if (state.round != round_) {
      state = {round_};
      visited_.push_back(router);
    }
    return state;
  }

  template <typename Visit>
  void for_each_way(Node router, Visit visit) const {
    const auto channels = graph_.channels(router);
    for (const Hop hop : states_[raw(router)].ways) {
      if (hop.vcs != 0 && raw(hop.port) < channels.size())
        visit(Socket{router, hop.port}, channels[raw(hop.port)].to);
    }
  }

  const Graph& graph_;
  std::vector<double>& loads_;
  std::vector<State> states_;
  std::vector<Node> visited_;
  std::uint64_t round_ = 0;
};

// The pairs of coordinates whose route uses the channel that leaves `here`.
double pairs_through(const Grid::Dimension& dimension, std::uint32_t here, bool down) {
  const std::uint64_t size = dimension.size;
  if (!dimension.wraps)
    return static_cast<double>(down ? here * (size - here) : (here + 1) * (size - here - 1));
  const std::uint64_t shorter = (size - 1) / 2;
  // Ties go up from even coordinates and down from odd ones, and the sources within reach
  // alternate.
  const std::uint64_t ties =
      size % 2 == 1 ? 0 : (size / 2 + (here % 2 == (down ? 1 : 0) ? 1 : 0)) / 2;
  const std::uint64_t pairs = shorter * (shorter + 1) / 2 + ties;
  return static_cast<double>(pairs);
}

// Under uniform traffic, every line of a dimension carries the same, whatever the order of
// dimensions.
void add_uniform_on_grid(const Graph& graph, const Grid& grid, double scale,
                         std::vector<double>& loads) {
  const double locals = static_cast<double>(graph.terminals()) / grid.nodes();
  for (std::uint32_t router = 0; router < grid.nodes(); ++router) {
    for (const Grid::Dimension& dimension : grid.dimensions()) {
      for (const bool down : {false, true}) {
        loads[graph.channel_index({Node{router}, dimension.port(down)})] +=
            scale * locals * pairs_through(dimension, dimension.coordinate(Node{router}), down) /
            dimension.size;
      }
    }
  }
}

void add_loads(const Fabric& fabric, const Routing& routing, const Demand& demand, double scale,
               std::vector<double>& loads) {
  const Graph& graph = fabric.graph();
  const auto* const on_grid = dynamic_cast<const GridRouting*>(&routing);
  if (demand.uniform && on_grid != nullptr && !routing.traits().adaptive)
    return add_uniform_on_grid(graph, on_grid->grid(), scale, loads);
  if (demand.dense &&
      static_cast<double>(graph.terminals()) * std::max(graph.routers(), graph.terminals()) >
          kMostRoutes) {
    throw InputError(
        "{}: following every pair under {} routing is over the limit of {:.0f} routes; use a "
        "smaller network, or a permutation",
        fabric.topology().name, fabric.hardware().routing, kMostRoutes);
  }
  FlowPusher pusher(graph, loads);
  std::vector<Demand::Flow> flows;
  for (std::uint32_t destination = 0; destination < graph.terminals(); ++destination) {
    demand.into(Node{destination}, flows);
    pusher.push(routing, Node{destination}, flows, scale);
  }
}

// Every terminal is as likely a via as any other, so each leg spreads its traffic over all of them.
Demand spread_evenly(const std::vector<double>& received) {
  const bool even = std::all_of(received.begin(), received.end(),
                                [](double flits) { return std::abs(flits - 1) < 1e-9; });
  const auto into = [received](Node destination, std::vector<Demand::Flow>& flows) {
    flows.clear();
    for (std::uint32_t source = 0; source < received.size(); ++source)
      flows.push_back(
          {Node{source}, received[raw(destination)] / static_cast<double>(received.size())});
  };
  return {into, even, true};
}

void summarise(const Graph& graph, LinkLoads& loads) {
  graph.for_each_channel([&](Socket from, const Channel&) {
    const double load = loads.by_channel[graph.channel_index(from)];
    ++loads.channels;
    loads.mean_load += load;
    if (load > loads.max_load * (1 + 1e-9))
      std::tie(loads.max_load, loads.bottleneck) = std::pair(load, from);
  });
  if (loads.max_load == 0) return;
  loads.mean_load /= static_cast<double>(loads.channels);
  double squares = 0;
  graph.for_each_channel([&](Socket from, const Channel&) {
    squares += std::pow(loads.by_channel[graph.channel_index(from)] - loads.mean_load, 2);
  });
  const double index = std::sqrt(squares / static_cast<double>(loads.channels)) / loads.mean_load;
  loads.balance_index = index < 1e-9 ? 0 : index;
}

}  // namespace

LinkLoads link_loads(const Fabric& fabric, const Demand& demand) {
  using Scheme = Navigator::Scheme;
  const Navigator::Parts& parts = fabric.navigator().parts();
  std::vector<double> received(fabric.terminals(), demand.uniform ? 1 : 0);
  std::vector<Demand::Flow> flows;
  for (std::uint32_t destination = 0; !demand.uniform && destination < received.size();
       ++destination) {
    demand.into(Node{destination}, flows);
    for (const Demand::Flow& flow : flows) received[destination] += flow.flits;
  }

  LinkLoads loads;
  loads.by_channel.resize(fabric.graph().channel_slots());
  loads.exact = !fabric.navigator().adaptive() &&
                (parts.scheme == Scheme::direct || !fabric.navigator().traits().partial);
  loads.terminal_load = *std::max_element(received.begin(), received.end());
  const double direct = parts.scheme == Scheme::direct    ? 1
                        : parts.scheme == Scheme::valiant ? 0
                                                          : 0.5;
  if (direct > 0) add_loads(fabric, *parts.routing, demand, direct, loads.by_channel);
  if (parts.scheme == Scheme::either) {
    add_loads(fabric, *parts.alternative, demand, 1 - direct, loads.by_channel);
  } else if (direct < 1) {
    add_loads(fabric, *parts.routing, spread_evenly(std::vector<double>(received.size(), 1)),
              1 - direct, loads.by_channel);
    add_loads(fabric, *parts.routing, spread_evenly(received), 1 - direct, loads.by_channel);
  }
  summarise(fabric.graph(), loads);
  return loads;
}

}  // namespace weft
