#include "analysis/multistage/passes.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "analysis/multistage/claims.hpp"

namespace weft::detail {
namespace {

// Above this, the graph of conflicts is not built, and only the bound can prove a split.
constexpr std::size_t kMaxSearchedPaths = 4096;

// Each path takes the first pass that is free for it. A round settles 32 passes, a bit for each.
Coloring first_fit(const Claims& claims, const PathTable& paths) {
  Coloring passes;
  passes.colors.resize(paths.paths());
  std::vector<std::uint32_t> waiting = identity(paths.paths());
  std::vector<std::uint32_t> claimed_in(claims.size());
  for (std::uint32_t first = 0; !waiting.empty(); first += 32) {
    std::vector<std::uint32_t> placed;
    std::erase_if(waiting, [&](std::uint32_t path) {
      std::uint32_t taken = 0;
      for (std::uint32_t column = 0; column < paths.columns() && taken != ~0U; ++column) {
        taken |= claimed_in[claims.of(column, paths.at(column, path)) ^ 1];
      }
      if (taken == ~0U) return false;
      const auto pass = static_cast<std::uint32_t>(std::countr_one(taken));
      for (std::uint32_t column = 0; column < paths.columns(); ++column)
        claimed_in[claims.of(column, paths.at(column, path))] |= 1U << pass;
      passes.colors[path] = first + pass;
      passes.count = std::max(passes.count, first + pass + 1);
      placed.push_back(path);
      return true;
    });
    for (std::uint32_t column = 0; column < paths.columns() && !waiting.empty(); ++column) {
      for (const std::uint32_t path : placed)
        claimed_in[claims.of(column, paths.at(column, path))] = 0;
    }
  }
  return passes;
}

// Sources that share a link need a pass each.
std::uint32_t most_sources_on_a_link(const StagedNetwork& network, const std::vector<Pair>& pairs,
                                     const PathTable& paths) {
  std::vector<std::uint32_t> by_source = identity(pairs.size());
  std::stable_sort(by_source.begin(), by_source.end(),
                   [&](auto one, auto other) { return pairs[one].source < pairs[other].source; });
  std::uint32_t most = 0;
  for (std::uint32_t column = 0; column < paths.columns(); ++column) {
    std::vector<std::pair<Node, std::uint32_t>> links(network.ports(), {kNoNode, 0});
    for (const std::uint32_t path : by_source) {
      auto& [latest, sources] = links[paths.at(column, path).out()];
      if (latest != pairs[path].source) most = std::max(most, ++sources);
      latest = pairs[path].source;
    }
  }
  return most;
}

Adjacency conflict_graph(const Claims& claims, const PathTable& paths) {
  const std::size_t count = paths.paths();
  std::vector<std::uint8_t> clashes(count * count);
  std::vector<std::uint32_t> claim(count);
  for (std::uint32_t column = 0; column < paths.columns(); ++column) {
    for (std::size_t path = 0; path < count; ++path)
      claim[path] = claims.of(column, paths.at(column, path));
    for (std::size_t one = 0; one < count; ++one) {
      for (std::size_t other = 0; other < count; ++other)
        clashes[one * count + other] |= (claim[one] ^ claim[other]) == 1 ? 1 : 0;
    }
  }
  Adjacency graph(count);
  for (std::size_t pair = 0; pair < clashes.size(); ++pair) {
    if (clashes[pair] != 0) graph[pair / count].push_back(pair % count);
  }
  return graph;
}

}  // namespace

Coloring split_into_passes(const SwitchFabric& fabric, const std::vector<Pair>& pairs,
                           const PathTable& paths) {
  const Claims claims(fabric);
  Coloring passes = first_fit(claims, paths);
  passes.lower_bound = std::min(passes.count, 2U);
  if (!passes.proven())
    passes.lower_bound = std::max(2U, most_sources_on_a_link(fabric.staged(), pairs, paths));
  if (!passes.proven() && paths.paths() <= kMaxSearchedPaths)
    minimise_coloring(conflict_graph(claims, paths), passes);
  return passes;
}

}  // namespace weft::detail
