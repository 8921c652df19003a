#pragma once

#include <weft/analysis/coloring.hpp>
#include <weft/analysis/path_table.hpp>

namespace weft::detail {

/// Splits the paths of a network with unique paths into as few conflict-free passes as it can find.
/// The color of a path is its pass. A multicast may be served over several passes.
Coloring split_into_passes(const Fabric& fabric, const std::vector<Pair>& pairs,
                           const PathTable& paths);

}  // namespace weft::detail
