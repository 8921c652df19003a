#include "formats/reports/text_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace weft::detail {

std::string aligned(const TextRows& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column + 1 < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column)
      line += fmt::format("{:{}}", row[column], widths[column] + 2);
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

std::string significant(double value, int decimals) {
  if (std::isnormal(value))
    decimals = std::max(decimals, 2 - static_cast<int>(std::floor(std::log10(std::abs(value)))));
  return fmt::format("{:.{}f}", value, decimals);
}

std::string channel_text(Node from, const std::string& port, Node to) {
  return fmt::format("router {} port {} -> router {}", raw(from), port, raw(to));
}

std::string binary(std::uint64_t value, std::uint32_t bits) {
  return fmt::format("{:0{}b}", value, bits);
}

}  // namespace weft::detail
