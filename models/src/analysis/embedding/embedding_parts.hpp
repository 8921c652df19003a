#pragma once

#include <optional>
#include <weft/analysis/embedding.hpp>
#include <weft/base/random.hpp>

// The pieces of `embed`.
namespace weft::detail {

using Mapping = std::vector<std::uint32_t>;

/// A guest and a host, with distances in the host at hand.
class EmbeddingProblem {
 public:
  static constexpr std::uint32_t kMaxIrregularHost = 8192;

  EmbeddingProblem(const Topology& guest_topology, const Topology& host_topology);

  std::uint32_t distance(std::uint32_t from, std::uint32_t to) const;
  std::uint32_t dilation(const Mapping& mapping) const;

  const Topology& guest;
  const Topology& host;
  /// The guest's links; a two-way one is there both ways if the host is directed.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> links;
  std::vector<std::vector<std::uint32_t>> links_at;  ///< indexes into `links`

 private:
  std::vector<std::uint16_t> distances_;
  std::vector<std::uint32_t> addresses_;
};

/// The routers of a grid along a path that moves one link at a time: a reflected Gray code.
std::vector<std::uint32_t> snake_through(const std::vector<Grid::Dimension>& dimensions);

/// A grid in a grid: each guest dimension snakes through some dimensions of the host, and a ring
/// that cannot close there is folded.
std::optional<Mapping> grid_in_grid(const Grid& guest, const Grid& host);

struct SearchResult {
  std::optional<Mapping> mapping;
  bool exhaustive = false;
};

/// Backtracking for a mapping with at most this dilation, within a fixed amount of work.
SearchResult search_embedding(const EmbeddingProblem& problem, std::uint32_t dilation);

/// Simulated annealing, from `start`.
Mapping anneal_embedding(const EmbeddingProblem& problem, Mapping start, Random& random);

}  // namespace weft::detail
