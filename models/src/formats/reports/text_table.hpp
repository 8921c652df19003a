#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include <weft/base/ids.hpp>

namespace weft::detail {

using TextRows = std::vector<std::vector<std::string>>;

/// The rows with their columns lined up, each row a line.
std::string aligned(const TextRows& rows);

/// `value` with that many decimals, or with more if it would have under three significant digits.
std::string significant(double value, int decimals);

/// "router 3 port x+ -> router 4".
std::string channel_text(Node from, const std::string& port, Node to);

/// `value` in binary, with exactly `bits` digits.
std::string binary(std::uint64_t value, std::uint32_t bits);

}  // namespace weft::detail
