#pragma once

#include <cstdint>
#include <vector>
#include <weft/analysis/route_plan.hpp>

namespace weft::detail {

/// For each item, the items that clash with it.
using Adjacency = std::vector<std::vector<std::uint32_t>>;

/// Closes the gap between a coloring and its bound from both sides, by branch and bound, for as
/// long as a fixed amount of work allows.
void minimise_coloring(const Adjacency& graph, Coloring& coloring);

}  // namespace weft::detail
