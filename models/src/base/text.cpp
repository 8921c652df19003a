#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <filesystem>
#include <memory>
#include <numeric>
#include <utility>
#include <weft/base/error.hpp>

namespace weft::detail {
namespace {

constexpr std::size_t kLongestQuote = 60;
constexpr std::size_t kMostListed = 12;
constexpr std::size_t kMostExpansions = 1024;

template <typename Number, typename... Base>
std::optional<Number> parse_whole_text(std::string_view text, Base... base) {
  Number value{};
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value, base...);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

// Stops a little past the limit, which the caller reports.
std::vector<std::string> choices_in(std::string_view braced) {
  const std::size_t dots = braced.find("..");
  const std::uint64_t low = parse_unsigned(braced.substr(0, dots)).value_or(~std::uint64_t{0});
  const std::uint64_t high =
      dots == std::string_view::npos ? 0 : parse_unsigned(braced.substr(dots + 2)).value_or(0);
  std::vector<std::string> choices;
  if (dots == std::string_view::npos || low > high) {
    for (const std::string_view item : split(braced, ",")) choices.emplace_back(item);
    return choices;
  }
  for (std::uint64_t step = 0; step <= std::min<std::uint64_t>(high - low, kMostExpansions); ++step)
    choices.push_back(std::to_string(low + step));
  return choices;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string canonical_name(std::string_view text) {
  std::string name(trim(text));
  for (char& letter : name) {
    letter =
        letter == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return name;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (true) {
    const std::size_t end = text.find_first_of(separators);
    pieces.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> split_lines(std::string_view text) {
  return split(text, text.find('\n') == std::string_view::npos ? "\r" : "\n");
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
  auto pieces = split(text, separators);
  std::erase(pieces, std::string_view{});
  return pieces;
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
  text = trim(text);
  const std::string prefix = canonical_name(text.substr(0, 2));
  const int base = prefix == "0b" ? 2 : prefix == "0x" ? 16 : 10;
  return parse_whole_text<std::uint64_t>(base == 10 ? text : text.substr(2), base);
}

std::optional<std::uint64_t> parse_node_number(std::string_view text) {
  if (const auto number = parse_unsigned(text)) return number;
  const std::string name = canonical_name(text);
  for (const auto& [suffix, base] :
       {std::pair<std::string_view, int>("b", 2), {"\u2082", 2}, {"h", 16}, {"d", 10}}) {
    if (name.ends_with(suffix))
      return parse_whole_text<std::uint64_t>(name.substr(0, name.size() - suffix.size()), base);
  }
  return std::nullopt;
}

std::optional<double> parse_real(std::string_view text) {
  return parse_whole_text<double>(trim(text));
}

std::string quote(std::string_view text) {
  std::string shown(text.substr(0, kLongestQuote));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char letter) { return std::iscntrl(letter) != 0; },
      '?');
  return fmt::format("'{}{}'", shown, text.size() > kLongestQuote ? "..." : "");
}

// A swap of two neighboring letters is one edit.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 0; i < from.size(); ++i) {
    const std::vector<std::size_t> two_above = std::exchange(above, row);
    row[0] = i + 1;
    for (std::size_t j = 0; j < to.size(); ++j) {
      row[j + 1] = std::min({above[j] + (from[i] == to[j] ? 0 : 1), above[j + 1] + 1, row[j] + 1});
      if (i > 0 && j > 0 && from[i] == to[j - 1] && from[i - 1] == to[j])
        row[j + 1] = std::min(row[j + 1], two_above[j - 1] + 1);
    }
  }
  return row.back();
}

std::string suggest(std::string_view given, const std::vector<std::string>& names) {
  given = given.substr(0, kLongestQuote);
  const std::size_t typo = std::min<std::size_t>(2, given.size() / 2);
  // Typos come first, then names that hold the word or are held in it, then the rest.
  std::vector<std::pair<std::size_t, std::string_view>> ranked;
  for (const std::string& name : names) {
    const std::size_t edits = edit_distance(given, name);
    const bool overlaps =
        std::min(given.size(), name.size()) >= 2 &&
        (name.find(given) != std::string::npos || given.find(name) != std::string_view::npos);
    ranked.emplace_back(edits <= typo || overlaps ? edits : edits + 2 * kLongestQuote, name);
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& one, const auto& other) { return one.first < other.first; });
  if (!ranked.empty() && ranked[0].first <= typo)
    return fmt::format("did you mean '{}'?", ranked[0].second);
  if (names.size() <= kMostListed) return fmt::format("use one of: {}", fmt::join(names, ", "));
  return fmt::format("the nearest of the {} names are '{}', '{}' and '{}'", names.size(),
                     ranked[0].second, ranked[1].second, ranked[2].second);
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  if (count == 1) return fmt::format("1 {}", one);
  return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

std::vector<std::string> expand_ranges(std::string_view text) {
  if (std::error_code error; std::filesystem::exists(text, error)) return {std::string(text)};
  std::vector<std::string> texts{""};
  std::string_view rest = text;
  for (std::size_t open = rest.find('{'); rest.find('}', open) != std::string_view::npos;
       open = rest.find('{')) {
    const std::size_t close = rest.find('}', open);
    const std::vector<std::string> choices = choices_in(rest.substr(open + 1, close - open - 1));
    if (texts.size() * choices.size() > kMostExpansions)
      throw InputError("{} stands for more than the limit of {} values; use smaller ranges",
                       quote(text), kMostExpansions);
    std::vector<std::string> longer;
    for (const std::string& start : texts) {
      for (const std::string& choice : choices)
        longer.push_back(fmt::format("{}{}{}", start, rest.substr(0, open), choice));
    }
    texts = std::move(longer);
    rest.remove_prefix(close + 1);
  }
  for (std::string& start : texts) start += rest;
  return texts;
}

std::string shell_line(const std::vector<std::string>& arguments) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("-_.,:/=+").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  std::string line;
  for (const std::string& argument : arguments) {
    if (!line.empty()) line += ' ';
    if (!argument.empty() && std::all_of(argument.begin(), argument.end(), is_plain)) {
      line += argument;
      continue;
    }
    line += '\'';
    for (const char letter : argument) line += letter == '\'' ? "'\\''" : std::string(1, letter);
    line += '\'';
  }
  return line;
}

}  // namespace weft::detail
