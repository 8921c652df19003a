#include "formats/text/pairs_text.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>
#include <weft/base/error.hpp>

#include "base/files.hpp"
#include "base/table/table_reader.hpp"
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

constexpr auto kEnds =
    std::to_array<Column>({{"source src", "from sender input in"},
                           {"destination dst dest", "to target receiver output out"}});
constexpr Layout kPairLayout{kEnds, kEnds.size(), kEnds.size()};

bool has_pair_header(const std::string& file) {
  Lines lines("", file);
  Row row;
  while (const auto line = lines.next()) {
    row.split(*line);
    if (row.numbers() > 0) break;
    if (!row.comment.empty()) row.split_comment();
    const TableHeader header(kPairLayout, row);
    if (header.fault.empty() && (row.comment.empty() || row.width() == kEnds.size())) return true;
  }
  return false;
}

// A cell is a node as it would be typed, or a number such as 3.0.
std::string node_in(const TableReader& table, std::size_t column) {
  const std::string_view cell = table.cell(column);
  return parse_node_number(cell) ? std::string(cell) : std::to_string(table.number(column));
}

std::string pairs_in(TableReader table) {
  std::string text;
  while (table.found() && table.next())
    text += fmt::format("{}:{}\n", node_in(table, 0), node_in(table, 1));
  if (text.empty()) {
    throw InputError("{}: there is no pair; give lines of SOURCE:DESTINATION, as in 5:3",
                     table.lines().name());
  }
  return text;
}

std::string destinations_in(TableReader table) {
  std::map<std::uint64_t, std::string> by_source;
  while (table.next()) {
    const std::uint64_t source = parse_node_number(node_in(table, 0)).value();
    if (!by_source.emplace(source, node_in(table, 1)).second)
      table.fail("source {} is repeated; give each source one row", source);
  }
  std::string text;
  for (std::uint64_t expected = 0; const auto& [source, destination] : by_source) {
    if (source != expected) {
      throw InputError("{}: source {} is missing; give a row for each source, from 0",
                       table.lines().name(), expected);
    }
    text += destination + '\n';
    ++expected;
  }
  return text;
}

// Whole numbers in quotes, or as 2.0 and 2e+00. Nothing if the text has anything else.
std::optional<std::string> plain_numbers(std::string_view text) {
  std::string plain;
  for (const std::string_view word : words(text, ",; \t\n\"")) {
    const double number = parse_real(word).value_or(-1);
    if (!(number >= 0 && number <= kMaxNodes) || number != std::floor(number)) return std::nullopt;
    plain += fmt::format("{:.0f}\n", number);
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

std::string text_or_file(std::string_view argument, ListOf kind) {
  if (!argument.starts_with('@')) return std::string(argument);
  const std::string file = read_text_file(argument.substr(1));
  std::string text;
  for (const std::string_view line : words(file, "\r\n"))
    text.append(line.substr(0, line.find('#'))) += '\n';
  if (trim(text).empty())
    throw InputError("{}: the file is empty, or has only comments; save it again",
                     argument.substr(1));
  const auto table = [&] {
    return TableReader(Lines(std::string(argument.substr(1)), file), kPairLayout);
  };
  if (kind == ListOf::pairs)
    return with_colons_for_arrows(text).find(':') == std::string::npos ? pairs_in(table()) : text;
  if (kind == ListOf::destinations && text.find('(') == std::string::npos && has_pair_header(file))
    return destinations_in(table());
  return kind == ListOf::words ? text : plain_numbers(text).value_or(text);
}

}  // namespace weft::detail
