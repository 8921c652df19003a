#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

std::string_view trim(std::string_view text);

/// The spelling under which names are looked up: trimmed, in lower case, with `-` for `_`.
std::string canonical_name(std::string_view text);

/// The trimmed pieces between any of the `separators`, empty ones too.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The trimmed lines, empty ones too, whether they end in LF, CRLF or CR.
std::vector<std::string_view> split_lines(std::string_view text);

/// As `split`, without the empty pieces.
std::vector<std::string_view> words(std::string_view text, std::string_view separators = " \t");

/// A whole number in decimal, in binary after `0b` or in hexadecimal after `0x`.
std::optional<std::uint64_t> parse_unsigned(std::string_view text);

/// The same, or with the base behind it as textbooks write a node: `101B`, `101₂`, `1FH`, `12D`.
std::optional<std::uint64_t> parse_node_number(std::string_view text);

std::optional<double> parse_real(std::string_view text);

/// The user's text, fit for a message: in quotes, cut short, and without control characters.
std::string quote(std::string_view text);

/// The letters that must be added, removed, changed or swapped to turn one word into the other.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// "did you mean ...?" if one of `names` is close to `given`. Otherwise all of them if they are
/// few, or else the nearest three.
std::string suggest(std::string_view given, const std::vector<std::string>& names);

/// "1 pass", "2 passes".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {});

/// Every text that `{3..8}` and `{4,8,16}` in it stand for, as a shell would expand them. The name
/// of a file that exists stands for itself.
std::vector<std::string> expand_ranges(std::string_view text);

/// The arguments as a line that a shell reads back unchanged.
std::string shell_line(const std::vector<std::string>& arguments);

/// The row of `table` with that `name`, or null.
template <typename Table>
auto find_named(const Table& table, std::string_view name) -> decltype(&*std::begin(table)) {
  for (const auto& row : table) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

template <typename Table>
std::vector<std::string> names_of(const Table& table) {
  std::vector<std::string> names;
  names.reserve(std::size(table));
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

}  // namespace weft::detail
