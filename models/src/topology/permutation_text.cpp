#include "topology/permutation_text.hpp"

#include <algorithm>
#include <cctype>
#include <weft/base/error.hpp>
#include <weft/base/ids.hpp>

#include "base/text.hpp"
#include "topology/functions.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t kMaxTerms = 256;

std::vector<std::uint32_t> parse_numbers(std::string_view text, std::uint32_t bound) {
  std::vector<std::uint32_t> numbers;
  for (const std::string_view word : words(text, ",; \t\n")) {
    const auto number = parse_node_number(word);
    if (!number)
      throw InputError("{} is not a node number; use decimal, or binary as 0b101 or 101B",
                       quote(word));
    if (*number >= bound) throw InputError("{} is out of range; use 0 to {}", *number, bound - 1);
    numbers.push_back(static_cast<std::uint32_t>(*number));
  }
  return numbers;
}

Permutation parse_list(std::string_view text, std::optional<std::uint32_t> size) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  Permutation list = parse_numbers(text, size.value_or(kMaxNodes));
  if (list.empty()) throw InputError("the list is empty; give a destination for each source");
  if (size && list.size() != *size) {
    throw InputError("the list has {}; give {}, one for each source",
                     counted(list.size(), "destination"), *size);
  }
  require_permutation(list);
  return list;
}

Permutation parse_cycles(std::string_view text, std::uint32_t size) {
  Permutation result = identity(size);
  std::vector<bool> named(size);
  for (; !text.empty(); text = trim(text)) {
    const std::size_t end = text.find_first_of("()", 1);
    if (text.front() != '(' || end == std::string_view::npos || text[end] != ')') {
      throw InputError("malformed cycle at {}: each needs one '(' and one ')', as in (0 7 6)(1 3)",
                       quote(text));
    }
    const auto cycle = parse_numbers(text.substr(1, end - 1), size);
    for (std::size_t i = 0; i < cycle.size(); ++i) {
      if (named[cycle[i]]) {
        throw InputError(
            "malformed cycle: {} is repeated; name each node once, or join cycles "
            "with ';' to compose them",
            cycle[i]);
      }
      named[cycle[i]] = true;
      result[cycle[i]] = cycle[(i + 1) % cycle.size()];
    }
    text.remove_prefix(end + 1);
  }
  return result;
}

Permutation parse_base(std::string_view text, std::optional<std::uint32_t> size) {
  if (text.empty())
    throw InputError("a permutation is missing; give a list, cycles or a function's name");
  const bool is_name = std::isalpha(static_cast<unsigned char>(text.front())) != 0;
  if (!is_name && text.find_first_of("()") == std::string_view::npos) return parse_list(text, size);
  if (!size)
    throw InputError("{} does not say how many nodes there are; add --size N", quote(text));
  if (!is_name) return parse_cycles(text, *size);
  auto function = interconnection_function(text, *size);
  if (!function) {
    throw InputError("unknown function {}; {}", quote(text),
                     suggest(canonical_name(text), function_names()));
  }
  return *std::move(function);
}

Permutation raise(const Permutation& base, std::string_view exponent) {
  const bool inverted = exponent.starts_with('-');
  const auto times = parse_unsigned(exponent.substr(inverted ? 1 : 0));
  if (!times) throw InputError("{} is not a power; write one as ^2 or ^-1", quote(exponent));
  Permutation result = identity(base.size());
  for (const auto& cycle : cycles_of(base)) {
    for (std::size_t i = 0; i < cycle.size(); ++i) {
      result[cycle[i]] = cycle[(i + *times % cycle.size()) % cycle.size()];
    }
  }
  return inverted ? inverse(result) : result;
}

}  // namespace

Permutation parse_permutation(std::string_view text, std::optional<std::uint32_t> size) {
  const auto terms = split(text, ";");
  // Single numbers are no permutations to compose, but a list as some spreadsheets save it.
  const auto is_number = [](std::string_view term) { return parse_node_number(term).has_value(); };
  if (std::all_of(terms.begin(), terms.end(), is_number)) return parse_list(text, size);
  if (terms.size() > kMaxTerms)
    throw InputError("that is over the limit of {} permutations in a row", kMaxTerms);
  Permutation result;
  for (const std::string_view term : terms) {
    const std::size_t caret = term.find('^');
    Permutation next = parse_base(trim(term.substr(0, caret)), size);
    if (caret != std::string_view::npos) next = raise(next, trim(term.substr(caret + 1)));
    size = next.size();
    result = result.empty() ? std::move(next) : compose(result, next);
  }
  return result;
}

}  // namespace weft::detail
