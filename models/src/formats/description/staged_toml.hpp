#pragma once

#include <string>
#include <weft/topology/staged.hpp>

// A user's own multistage wiring, in a description file.
namespace weft::detail {

class TomlTable;

/// Takes the keys `ports`, `stage` and `output-wiring`.
StagedNetwork read_staged(TomlTable& table);

std::string staged_toml(const StagedNetwork& network);

}  // namespace weft::detail
