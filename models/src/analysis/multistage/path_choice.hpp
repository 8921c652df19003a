#pragma once

#include <vector>
#include <weft/analysis/faults.hpp>

#include "analysis/multistage/coloring.hpp"
#include "fabric/switch_fabric.hpp"

namespace weft::detail {

struct PathChoice {
  std::vector<Tag> tags;
  Coloring passes;
};

/// Chooses paths and passes together, on a network in which pairs have several paths. Every pair
/// must have at least one that the faults leave whole.
PathChoice choose_paths(const SwitchFabric& fabric, const std::vector<Pair>& pairs,
                        const Faults& faults);

}  // namespace weft::detail
