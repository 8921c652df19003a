#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <weft/topology/permutation.hpp>

namespace weft::detail {

/// Reads a list of destinations (`3,2,1,0`), cycle notation (`(0 7 6)(1 3)`) or the name of an
/// interconnection function. Several, joined by `;`, apply from left to right, and each may end in
/// a power such as `^2` or `^-1`. Only a list can do without `size`.
Permutation parse_permutation(std::string_view text, std::optional<std::uint32_t> size);

}  // namespace weft::detail
