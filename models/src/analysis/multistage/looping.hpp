#pragma once

#include <vector>
#include <weft/analysis/path_table.hpp>

namespace weft::detail {

/// Conflict-free destination tags on a Beneš network, by the looping algorithm. No two of the pairs
/// may share a source or a destination.
std::vector<Tag> looping_tags(const StagedNetwork& network, const std::vector<Pair>& pairs);

}  // namespace weft::detail
