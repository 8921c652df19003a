#include <algorithm>
#include <queue>

#include "analysis/cast/cast_parts.hpp"

namespace weft::detail::cast {
namespace {

std::uint32_t offset_in(const Grid::Dimension& dimension, Node from, Node to) {
  return (dimension.coordinate(to) + dimension.size - dimension.coordinate(from)) % dimension.size;
}

// The greatest offset from the source that is reached by going up.
std::uint32_t upward_reach(const Problem& problem, const Grid::Dimension& dimension) {
  if (!dimension.wraps) return dimension.size - 1 - dimension.coordinate(problem.source);
  if (problem.model == CastModel::all_port) return dimension.size / 2;
  // Steps up and steps down add, so the widest gap between targets is the one to leave out.
  std::vector<bool> wanted(dimension.size + 1);
  wanted.back() = true;
  for (const Node target : problem.targets)
    wanted[offset_in(dimension, problem.source, target)] = true;
  std::uint32_t best_up = 0;
  std::pair<std::uint32_t, std::uint32_t> least{~0U, 0};
  for (std::uint32_t up = 0, offset = 1; offset <= dimension.size; ++offset) {
    if (!wanted[offset]) continue;
    const std::uint32_t down = dimension.size - offset;
    if (const std::pair cost(up + down, std::max(up, down)); cost <= least) {
      least = cost;
      best_up = up;
    }
    up = offset;
  }
  return best_up;
}

}  // namespace

Sends dimension_order(const Problem& problem, const std::vector<std::uint32_t>& order) {
  const auto& dimensions = problem.grid->dimensions();
  std::vector<std::uint32_t> reaches(dimensions.size());
  std::vector<std::uint32_t> ranks(problem.graph.ports());
  std::uint32_t rank = 0;
  for (const std::uint32_t index : order) {
    reaches[index] = upward_reach(problem, dimensions[index]);
    for (const bool down : {false, true}) ranks[raw(dimensions[index].port(down))] = rank++;
  }
  Tree tree = problem.empty_tree();
  for (Node router : problem.targets) {
    for (auto index = order.rbegin();
         index != order.rend() && tree[raw(router)].router == kNoNode;) {
      const Grid::Dimension& dimension = dimensions[*index];
      const std::uint32_t offset = offset_in(dimension, problem.source, router);
      if (offset == 0) {
        ++index;
        continue;
      }
      const bool down = offset > reaches[*index];
      const Node parent = problem.grid->neighbor(router, dimension, !down);
      tree[raw(router)] = {parent, dimension.port(down)};
      router = parent;
    }
  }
  return timed(problem, tree, ranks);
}

Tree shortest_paths(const Problem& problem, const std::vector<bool>& allowed) {
  Tree tree = problem.empty_tree();
  BreadthFirst().run(problem.graph, problem.source, [&](Node from, const Channel& channel) {
    if (!allowed.empty() && !allowed[raw(channel.to)]) return false;
    tree[raw(channel.to)] = {from,
                             static_cast<Port>(&channel - problem.graph.channels(from).data())};
    return true;
  });
  return tree;
}

std::optional<Sends> flooding(const Problem& problem, std::uint64_t effort) {
  if (problem.model == CastModel::all_port) return timed(problem, shortest_paths(problem));
  std::vector<bool> holds(problem.graph.routers());
  holds[raw(problem.source)] = true;
  const auto is_news = [&](Node to) { return to != kNoNode && !holds[raw(to)]; };
  std::vector<Node> rim{problem.source};  // the holders that may have a neighbor to tell
  std::vector<std::uint32_t> news(problem.graph.ports());
  Sends sends;
  std::uint64_t work = 0;
  for (std::uint32_t step = 1, waiting = problem.targets.size(); waiting > 0; ++step) {
    work += 4 * rim.size() * news.size();
    if (work > effort) return std::nullopt;
    std::fill(news.begin(), news.end(), 0);
    std::erase_if(rim, [&](Node router) {
      bool is_done = true;
      for (std::uint32_t port = 0; port < news.size(); ++port) {
        if (!is_news(problem.next({router, Port{port}}))) continue;
        ++news[port];
        is_done = false;
      }
      return is_done;
    });
    const auto port = static_cast<Port>(std::max_element(news.begin(), news.end()) - news.begin());
    for (std::size_t index = 0, senders = rim.size(); index < senders; ++index) {
      const Socket from{rim[index], port};
      const Node to = problem.next(from);
      if (!is_news(to)) continue;
      holds[raw(to)] = true;
      rim.push_back(to);
      sends.push_back({step, from, to});
      if (problem.is_target[raw(to)]) --waiting;
    }
  }
  return pruned(problem, sends);
}

// Prim's algorithm over the targets, in which the relays of each new path count as part of the
// tree. One search serves throughout: it grows from the tree, and only as far as the nearest
// target.
Tree spanning_tree(const Problem& problem) {
  using Entry = std::tuple<std::uint32_t, std::uint32_t, Node>;  // from the tree, from the source
  Tree tree = problem.empty_tree();
  std::vector<std::uint32_t> gap(tree.size(), kUnreached);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> nearest;
  gap[raw(problem.source)] = 0;
  nearest.emplace(0, 0, problem.source);
  for (std::size_t waiting = problem.targets.size(); waiting > 0;) {
    auto [distance, depth, router] = nearest.top();
    nearest.pop();
    if (distance != gap[raw(router)]) continue;
    if (distance > 0 && problem.is_target[raw(router)]) {
      --waiting;
      for (; gap[raw(router)] != 0; router = tree[raw(router)].router) {
        gap[raw(router)] = 0;
        nearest.emplace(0, depth--, router);
      }
      continue;
    }
    std::uint32_t port = 0;
    for (const Channel& channel : problem.graph.channels(router)) {
      if (channel.connected() && distance + 1 < gap[raw(channel.to)]) {
        gap[raw(channel.to)] = distance + 1;
        tree[raw(channel.to)] = {router, Port{port}};
        nearest.emplace(distance + 1, depth + 1, channel.to);
      }
      ++port;
    }
  }
  return tree;
}

}  // namespace weft::detail::cast
