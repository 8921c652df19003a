#pragma once

#include <cstdint>
#include <vector>

namespace weft {

using Adjacency = std::vector<std::vector<std::uint32_t>>;

/// A number for each item, from 0 up to `count`, such that items which clash have different ones.
struct Coloring {
  std::vector<std::uint32_t> colors;
  std::uint32_t count = 0;
  std::uint32_t lower_bound = 0;  ///< proven: no coloring has fewer

  bool proven() const { return count == lower_bound; }
};

/// Closes the gap between a coloring and its bound from both sides, by branch and bound, for as
/// long as a fixed amount of work allows.
void minimise_coloring(const Adjacency& graph, Coloring& coloring);

}  // namespace weft
