#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace weft::detail {

using TextRows = std::vector<std::vector<std::string>>;

/// The rows with their columns lined up, each row a line.
std::string aligned(const TextRows& rows);

/// `value` in binary, with exactly `bits` digits.
std::string binary(std::uint64_t value, std::uint32_t bits);

}  // namespace weft::detail
