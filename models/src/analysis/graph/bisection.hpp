#pragma once

#include <weft/analysis/metrics.hpp>

#include "analysis/graph/distances.hpp"

namespace weft::detail {

/// By a closed form where the family has one, and otherwise by bounds and a limited search.
Bisection bisection_of(const Topology& topology, const Distances& distances);

}  // namespace weft::detail
