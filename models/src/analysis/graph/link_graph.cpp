#include "analysis/graph/link_graph.hpp"

#include <algorithm>
#include <utility>

namespace weft::detail {
namespace {

// Unit flows along or against channels, into a growing set of sinks.
class DisjointPaths {
 public:
  DisjointPaths(const Graph& graph, bool backward)
      : arcs_(graph.routers()),
        is_sink_(graph.routers()),
        seen_in_(graph.routers()),
        came_by_(graph.routers()) {
    graph.for_each_channel([&](Socket from, const Channel& channel) {
      const auto [tail, head] = backward ? std::pair(raw(channel.to), raw(from.router))
                                         : std::pair(raw(from.router), raw(channel.to));
      arcs_[tail].push_back(heads_.size());
      arcs_[head].push_back(heads_.size() + 1);
      heads_.insert(heads_.end(), {head, tail});
      open_.insert(open_.end(), {true, false});
    });
  }

  /// Counts up to `limit` paths from the router to the sinks, and then makes it one.
  std::uint32_t join(std::uint32_t router, std::uint32_t limit) {
    std::vector<std::uint32_t> used;
    std::uint32_t paths = 0;
    while (paths < limit && augment(router, used)) ++paths;
    for (const std::uint32_t arc : used) {
      open_[arc & ~1U] = true;
      open_[arc | 1] = false;
    }
    is_sink_[router] = true;
    return paths;
  }

 private:
  bool augment(std::uint32_t source, std::vector<std::uint32_t>& used) {
    seen_in_[source] = ++search_;
    std::vector<std::uint32_t> frontier{source};
    for (std::size_t i = 0; i < frontier.size(); ++i) {
      for (const std::uint32_t arc : arcs_[frontier[i]]) {
        const std::uint32_t head = heads_[arc];
        if (!open_[arc] || std::exchange(seen_in_[head], search_) == search_) continue;
        came_by_[head] = arc;
        frontier.push_back(head);
        if (!is_sink_[head]) continue;
        for (std::uint32_t at = head; at != source; at = heads_[came_by_[at] ^ 1]) {
          open_[came_by_[at]] = false;
          open_[came_by_[at] ^ 1] = true;
          used.push_back(came_by_[at]);
        }
        return true;
      }
    }
    return false;
  }

  std::vector<std::vector<std::uint32_t>> arcs_;  // arc a ^ 1 undoes arc a
  std::vector<std::uint32_t> heads_;
  std::vector<bool> open_;
  std::vector<bool> is_sink_;
  std::vector<std::uint32_t> seen_in_;
  std::vector<std::uint32_t> came_by_;
  std::uint32_t search_ = 0;
};

}  // namespace

LinkGraph::LinkGraph(const Graph& graph) : bonds(graph.routers()) {
  graph.for_each_link([&](Socket from, const Channel& channel) {
    bonds[raw(from.router)].push_back({raw(channel.to), 1});
    bonds[raw(channel.to)].push_back({raw(from.router), 1});
  });
  for (std::vector<Bond>& list : bonds) {
    std::sort(list.begin(), list.end(), [](Bond one, Bond other) { return one.to < other.to; });
    std::size_t kept = 0;
    for (const Bond bond : list) {
      if (kept > 0 && list[kept - 1].to == bond.to) {
        ++list[kept - 1].links;
      } else {
        list[kept++] = bond;
      }
    }
    list.resize(kept);
  }
}

std::vector<std::vector<std::uint32_t>> LinkGraph::components() const {
  std::vector<std::vector<std::uint32_t>> parts;
  std::vector<bool> seen(size());
  for (std::uint32_t first = 0; first < size(); ++first) {
    if (seen[first]) continue;
    seen[first] = true;
    auto& part = parts.emplace_back(1, first);
    for (std::size_t i = 0; i < part.size(); ++i) {
      for (const Bond bond : bonds[part[i]]) {
        if (!seen[bond.to]) part.push_back(bond.to);
        seen[bond.to] = true;
      }
    }
    std::sort(part.begin(), part.end());
  }
  return parts;
}

std::vector<std::vector<std::uint32_t>> neighbors_of(const Graph& graph) {
  std::vector<std::vector<std::uint32_t>> neighbors(graph.routers());
  graph.for_each_channel([&](Socket from, const Channel& channel) {
    neighbors[raw(from.router)].push_back(raw(channel.to));
  });
  for (auto& list : neighbors) {
    std::sort(list.begin(), list.end());
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  return neighbors;
}

// A smallest cut has the first router on one side. The first router on its other side is cut from
// all before it, so it is enough to find paths to those, and they are mostly short.
std::uint32_t disjoint_paths(const Graph& graph, const std::vector<Node>& routers) {
  std::uint32_t fewest = graph.ports();
  for (int pass = graph.directed() ? 0 : 1; pass < 2; ++pass) {
    DisjointPaths flows(graph, pass == 0);
    flows.join(raw(routers[0]), 0);
    for (std::size_t i = 1; i < routers.size(); ++i) fewest = flows.join(raw(routers[i]), fewest);
  }
  return fewest;
}

}  // namespace weft::detail
