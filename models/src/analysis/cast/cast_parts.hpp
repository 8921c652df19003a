#pragma once

#include <utility>
#include <weft/analysis/cast.hpp>

// The parts from which plan_cast is made.
namespace weft::detail::cast {

using Sends = std::vector<CastSend>;

/// For each router, the port from which it gets the message; kNoNode if it does not.
using Tree = std::vector<Socket>;

struct Problem {
  const Graph& graph;
  const Grid* grid;
  CastModel model;
  CastGoal goal;
  Node source;
  std::vector<Node> targets;
  std::vector<bool> is_target;

  Tree empty_tree() const { return Tree(graph.routers(), {kNoNode, {}}); }
  Node next(Socket from) const {
    const auto channels = graph.channels(from.router);
    return raw(from.port) < channels.size() ? channels[raw(from.port)].to : kNoNode;
  }
  /// Lower is better.
  std::pair<std::size_t, std::size_t> cost(const Sends& sends) const {
    const std::size_t steps = sends.empty() ? 0 : sends.back().step;
    return goal == CastGoal::steps ? std::pair(steps, sends.size())
                                   : std::pair(sends.size(), steps);
  }
};

/// Without the sends that lead to no target, and without the steps that are then empty.
Sends pruned(const Problem& problem, const Sends& sends);

/// Gives the sends of a tree their steps. In the one-direction model that is a heuristic, unless
/// `ranks` says for each port when it has its turn.
Sends timed(const Problem& problem, const Tree& tree, const std::vector<std::uint32_t>& ranks = {});

/// A breadth-first tree through the `allowed` routers, or through all if that is empty.
Tree shortest_paths(const Problem& problem, const std::vector<bool>& allowed = {});

Tree spanning_tree(const Problem& problem);

/// It takes the fewest steps that a grid allows, in either model and in any order.
Sends dimension_order(const Problem& problem, const std::vector<std::uint32_t>& order);

// These three give up, and return nothing, if they would take more than `effort` simple operations.

std::optional<Sends> greedy(const Problem& problem, std::uint64_t effort);

std::optional<Sends> flooding(const Problem& problem, std::uint64_t effort);

/// Of the trees that are at most `depth` deep, the shallowest of those with the fewest links.
std::optional<Tree> steiner_tree(const Problem& problem, std::uint32_t depth, std::uint64_t effort);

struct SearchResult {
  Sends sends;
  bool proven;  ///< that nothing meets the goal better
};

/// Improves on a `known` schedule by trying each set of relays, for as long as `effort` lasts. The
/// bounds are those of CastSchedule.
SearchResult search_relays(const Problem& problem, Sends known, std::uint32_t least_steps,
                           std::uint32_t least_traffic, std::uint64_t effort);

}  // namespace weft::detail::cast
