#pragma once

#include <string>
#include <vector>
#include <weft/base/ids.hpp>

namespace weft::detail {

/// Rising numbers as "0, 1, 8-15", cut short after `most_runs` numbers or ranges.
std::string nodes_text(const std::vector<Node>& nodes, std::size_t most_runs = 16);

}  // namespace weft::detail
