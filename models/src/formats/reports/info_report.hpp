#pragma once

#include <ostream>
#include <vector>
#include <weft/analysis/metrics.hpp>

namespace weft::detail {

/// One topology in full, or several as one table.
void print_info(std::ostream& out, const std::vector<Topology>& topologies, bool with_neighbors,
                bool as_json);

}  // namespace weft::detail
