#pragma once

#include <optional>
#include <utility>
#include <vector>
#include <weft/analysis/path_table.hpp>

#include "fabric/switch_fabric.hpp"

namespace weft::detail {

/// Settings that the fabric's control can express and that pass the permutation at once, if any.
std::optional<Settings> settings_for(const SwitchFabric& fabric, const Permutation& permutation);

/// For each output, the input that the settings join to it and the destination tag of that path,
/// sorted by pair.
std::vector<std::pair<Pair, Tag>> connections_of(const StagedNetwork& network,
                                                 const Settings& settings);

}  // namespace weft::detail
