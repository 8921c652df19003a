#include "analysis/multistage/coloring.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace weft::detail {
namespace {

constexpr std::int64_t kWorkLimit = 200'000'000;
constexpr std::uint32_t kNoColor = ~0U;

std::uint32_t greedy_clique(const Adjacency& graph) {
  std::uint32_t largest = 0;
  std::int64_t work = kWorkLimit;
  for (std::uint32_t seed = 0; seed < graph.size() && work > 0; ++seed) {
    std::vector<std::uint32_t> candidates = graph[seed];
    std::uint32_t size = 1;
    for (; !candidates.empty(); ++size) {
      const auto& neighbors = graph[candidates.front()];
      work -= static_cast<std::int64_t>(neighbors.size() + candidates.size());
      std::vector<std::uint32_t> common;
      std::set_intersection(candidates.begin(), candidates.end(), neighbors.begin(),
                            neighbors.end(), std::back_inserter(common));
      candidates = std::move(common);
    }
    largest = std::max(largest, size);
  }
  return largest;
}

// Looks for a coloring with a given number of colors, most constrained vertex first (DSATUR).
class Search {
 public:
  Search(const Adjacency& graph, std::uint32_t colors, std::int64_t& work)
      : graph_(graph),
        limit_(colors),
        work_(work),
        colors_(graph.size(), kNoColor),
        saturation_(graph.size()),
        seen_(graph.size() * colors) {}

  /// Empty if the work ran out first.
  std::optional<bool> run() {
    // A vertex with fewer neighbors than colors can always be colored last.
    std::vector<std::uint32_t> degree(graph_.size());
    std::vector<std::uint32_t> easy;
    for (std::uint32_t vertex = 0; vertex < graph_.size(); ++vertex) {
      degree[vertex] = graph_[vertex].size();
      if (degree[vertex] < limit_) easy.push_back(vertex);
    }
    for (std::size_t i = 0; i < easy.size(); ++i) {
      for (const std::uint32_t next : graph_[easy[i]]) {
        if (degree[next]-- == limit_) easy.push_back(next);
      }
    }
    std::vector<bool> visited(graph_.size());
    for (const std::uint32_t vertex : easy) visited[vertex] = true;
    for (std::uint32_t vertex = 0; vertex < graph_.size(); ++vertex) {
      if (!visited[vertex] && !extend(component_of(vertex, visited), 0))
        return work_ > 0 ? std::optional(false) : std::nullopt;
    }
    for (auto vertex = easy.rbegin(); vertex != easy.rend(); ++vertex) {
      const auto seen = seen_.begin() + std::ptrdiff_t{*vertex} * limit_;
      paint(*vertex, std::find(seen, seen + limit_, 0) - seen);
    }
    return true;
  }

  const std::vector<std::uint32_t>& colors() const { return colors_; }

 private:
  std::vector<std::uint32_t> component_of(std::uint32_t seed, std::vector<bool>& visited) const {
    std::vector<std::uint32_t> component{seed};
    visited[seed] = true;
    for (std::size_t i = 0; i < component.size(); ++i) {
      for (const std::uint32_t next : graph_[component[i]]) {
        if (!visited[next]) component.push_back(next);
        visited[next] = true;
      }
    }
    return component;
  }

  bool extend(const std::vector<std::uint32_t>& component, std::uint32_t used) {
    const auto urgency = [&](std::uint32_t v) {
      return std::pair(saturation_[v], graph_[v].size());
    };
    std::optional<std::uint32_t> next;
    for (const std::uint32_t vertex : component) {
      if (colors_[vertex] == kNoColor && (!next || urgency(vertex) > urgency(*next))) next = vertex;
    }
    if (!next) return true;
    work_ -= static_cast<std::int64_t>(component.size() + 4 * graph_[*next].size());
    for (std::uint32_t color = 0; color < std::min(used + 1, limit_) && work_ > 0; ++color) {
      if (seen_[*next * limit_ + color] != 0) continue;
      paint(*next, color);
      if (extend(component, std::max(used, color + 1))) return true;
      erase(*next);
    }
    return false;
  }

  void paint(std::uint32_t vertex, std::uint32_t color) {
    colors_[vertex] = color;
    for (const std::uint32_t next : graph_[vertex])
      saturation_[next] += seen_[next * limit_ + color]++ == 0 ? 1 : 0;
  }

  void erase(std::uint32_t vertex) {
    for (const std::uint32_t next : graph_[vertex])
      saturation_[next] -= --seen_[next * limit_ + colors_[vertex]] == 0 ? 1 : 0;
    colors_[vertex] = kNoColor;
  }

  const Adjacency& graph_;
  std::uint32_t limit_;
  std::int64_t& work_;
  std::vector<std::uint32_t> colors_;
  std::vector<std::uint32_t> saturation_;
  std::vector<std::uint32_t> seen_;  // for each vertex and color, the neighbors that have it
};

}  // namespace

void minimise_coloring(const Adjacency& graph, Coloring& coloring) {
  coloring.lower_bound = std::max(coloring.lower_bound, greedy_clique(graph));
  std::int64_t work = kWorkLimit;
  while (!coloring.proven()) {
    Search search(graph, coloring.count - 1, work);
    const std::optional<bool> found = search.run();
    if (!found) return;
    if (*found) {
      coloring.colors = search.colors();
      coloring.count = 1 + *std::max_element(coloring.colors.begin(), coloring.colors.end());
    } else {
      coloring.lower_bound = coloring.count;
    }
  }
}

}  // namespace weft::detail
