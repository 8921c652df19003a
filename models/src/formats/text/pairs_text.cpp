#include "formats/text/pairs_text.hpp"

#include <weft/base/error.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/text/text_file.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t kMaxPairs = 2 * std::size_t{kMaxNodes};

// Splits where no parentheses are open, since those hold coordinates.
std::vector<std::string_view> split_nodes(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  bool within = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    if (i == text.size() || (!within && separators.find(text[i]) != std::string_view::npos)) {
      pieces.push_back(text.substr(start, i - start));
      start = i + 1;
    } else if (text[i] == '(' || text[i] == ')') {
      within = text[i] == '(';
    }
  }
  return pieces;
}

void add_nodes(std::vector<Node>& nodes, const Topology& topology, std::string_view text) {
  std::string name = canonical_name(text);
  const bool is_binary = name.starts_with("0b") || (name.ends_with('b') && !parse_unsigned(name));
  if (name == "all") {
    for (std::uint32_t node = 0; node < topology.terminals(); ++node) nodes.push_back(Node{node});
  } else if (is_binary && name.find('x') != std::string::npos && !topology.grid) {
    std::string highest = name;
    std::replace(name.begin(), name.end(), 'x', '0');
    std::replace(highest.begin(), highest.end(), 'x', '1');
    const std::uint32_t base = raw(parse_node(topology, name));
    const std::uint32_t free_bits = raw(parse_node(topology, highest)) ^ base;
    std::uint32_t subset = 0;
    do {
      nodes.push_back(Node{base | subset});
      subset = (subset - free_bits) & free_bits;
    } while (subset != 0);
  } else {
    nodes.push_back(parse_node(topology, text));
  }
  require_pair_count(nodes.size());
}

std::string with_colons_for_arrows(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t arrow = text.starts_with("->") ? 2 : text.starts_with("\u2192") ? 3 : 0;
    plain += arrow > 0 ? ':' : text.front();
    text.remove_prefix(std::max<std::size_t>(arrow, 1));
  }
  return plain;
}

}  // namespace

void require_pair_count(std::size_t pairs) {
  if (pairs > kMaxPairs)
    throw InputError("that is over the limit of {} pairs; route fewer at once", kMaxPairs);
}

std::vector<Node> parse_nodes(const Topology& topology, std::string_view text) {
  std::vector<Node> nodes;
  for (const std::string_view piece : split_nodes(text, ", \t\r\n")) {
    if (!piece.empty()) add_nodes(nodes, topology, piece);
  }
  return nodes;
}

std::vector<Pair> parse_pairs(const Topology& topology, std::string_view text) {
  // Spaces next to a colon or a comma do not end a connection.
  std::vector<std::string> connections;
  const std::string plain = with_colons_for_arrows(text);
  for (const std::string_view word : words(plain, " \t\n;")) {
    const bool continues =
        !connections.empty() &&
        (word.front() == ':' || word.front() == ',' || connections.back().back() == ':' ||
         (connections.back().back() == ',' && word.find(':') == std::string_view::npos));
    (continues ? connections.back() : connections.emplace_back()) += word;
  }
  std::vector<Pair> pairs;
  for (std::string_view connection : connections) {
    if (connection.ends_with(',')) connection.remove_suffix(1);
    const auto ends = split(connection, ":");
    if (ends.size() != 2)
      throw InputError("{} is not a connection; write SOURCE:DESTINATION, as in 5:3 or 0:1,3",
                       quote(connection));
    const Node source = parse_node(topology, ends[0]);
    std::vector<Node> destinations;
    for (const std::string_view piece : split_nodes(ends[1], ","))
      add_nodes(destinations, topology, piece);
    for (const Node destination : destinations) pairs.push_back({source, destination});
    require_pair_count(pairs.size());
  }
  return pairs;
}

std::string text_or_file(std::string_view argument) {
  if (!argument.starts_with('@')) return std::string(argument);
  const std::string file = read_text_file(argument.substr(1));
  std::string text;
  for (const std::string_view line : words(file, "\r\n"))
    text.append(line.substr(0, line.find('#'))) += '\n';
  if (trim(text).empty())
    throw InputError("{}: the file is empty, or has only comments; save it again",
                     argument.substr(1));
  return text;
}

}  // namespace weft::detail
