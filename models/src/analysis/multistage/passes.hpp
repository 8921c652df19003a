#pragma once

#include <weft/analysis/path_table.hpp>

#include "analysis/multistage/coloring.hpp"
#include "fabric/switch_fabric.hpp"

namespace weft::detail {

/// Splits the paths of a network with unique paths into as few conflict-free passes as it can find.
/// The color of a path is its pass. A multicast may be served over several passes.
Coloring split_into_passes(const SwitchFabric& fabric, const std::vector<Pair>& pairs,
                           const PathTable& paths);

}  // namespace weft::detail
