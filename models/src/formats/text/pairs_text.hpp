#pragma once

#include <string>
#include <string_view>
#include <vector>
#include <weft/analysis/path_table.hpp>
#include <weft/base/error.hpp>

namespace weft::detail {

/// Reads nodes such as `0,3,14`, `(1,2) (0,3)`, `0b1x0` and `all`, between commas or white space.
std::vector<Node> parse_nodes(const Topology& topology, std::string_view text);

/// Reads connections such as `5:3`, `5->3`, `101B:011B`, `0:1,3`, `0:all` and `0:0b1x0`, in which
/// `x` stands for both values of a bit. White space separates them.
std::vector<Pair> parse_pairs(const Topology& topology, std::string_view text);

/// Throws an InputError if that is more than one question may have.
void require_pair_count(std::size_t pairs);

/// What an `@FILE` holds, which says how a spreadsheet or a script may have saved it.
enum class ListOf : std::uint8_t { words, nodes, pairs, destinations };

/// The text itself, or for `@FILE` the file's text without its `#` comments. A table in the file
/// comes back as the list would be typed.
std::string text_or_file(std::string_view argument, ListOf kind = ListOf::words);

/// Calls `parse` on text_or_file(argument). An error then names the file, or else `what`.
template <typename Parse>
auto parse_argument(std::string_view what, std::string_view argument, Parse parse,
                    ListOf kind = ListOf::words) {
  const std::string text = text_or_file(argument, kind);
  try {
    return parse(text);
  } catch (const InputError& error) {
    throw InputError("{}: {}", argument.starts_with('@') ? argument.substr(1) : what, error.what());
  }
}

}  // namespace weft::detail
