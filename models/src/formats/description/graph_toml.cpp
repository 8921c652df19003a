#include "formats/description/graph_toml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <weft/fabric/hardware.hpp>

#include "formats/text/toml_table.hpp"

namespace weft::detail {
namespace {

struct Link {
  std::uint32_t from;
  std::uint32_t to;
  std::uint32_t cycles;
  std::uint32_t cycles_back = cycles;
};

std::uint32_t in_range(const TomlValue& value, const char* what, std::uint64_t low,
                       std::uint64_t high) {
  const std::uint64_t number = value.number();
  if (number < low || number > high)
    throw InputError("{}: {} {} is out of range; use {} to {}", value.origin(), what, number, low,
                     high);
  return static_cast<std::uint32_t>(number);
}

Link read_link(const TomlValue& from, const TomlValue& to, const std::optional<TomlValue>& cycles,
               std::uint32_t routers) {
  const Link link{in_range(from, "router", 0, routers - 1), in_range(to, "router", 0, routers - 1),
                  cycles ? in_range(*cycles, "cycles", 2, Hardware::kMaxHopCycles) : 0};
  if (link.from == link.to)
    throw InputError("{}: the link joins router {} to itself; remove it", from.origin(), link.from);
  return link;
}

std::vector<Link> read_links(TomlTable& table, std::uint32_t routers) {
  std::vector<Link> links;
  const auto rows = table.take("links");
  for (const TomlValue& row : rows ? rows->items() : std::vector<TomlValue>{}) {
    const auto numbers = row.items();
    if (numbers.size() < 2 || numbers.size() > 4) {
      throw InputError(
          "{}: links: write each as [FROM, TO], [FROM, TO, CYCLES] or [FROM, TO, CYCLES, CYCLES "
          "BACK]",
          row.origin());
    }
    links.push_back(read_link(numbers[0], numbers[1],
                              numbers.size() > 2 ? std::optional(numbers[2]) : std::nullopt,
                              routers));
    if (numbers.size() == 4)
      links.back().cycles_back = in_range(numbers[3], "cycles", 2, Hardware::kMaxHopCycles);
  }
  const auto sections = table.take("link");
  for (TomlTable& keys : sections ? sections->tables() : std::vector<TomlTable>{}) {
    const TomlValue from = keys.require("from", "a line such as from = 0");
    const Link link =
        read_link(from, keys.require("to", "a line such as to = 1"), keys.take("cycles"), routers);
    const auto count = keys.take("count");
    links.insert(links.end(), count ? in_range(*count, "count", 1, Hardware::kMaxPorts) : 1, link);
    keys.finish();
    from.located([&] { require_size(0, 0, 2 * static_cast<double>(links.size())); });
  }
  return links;
}

std::vector<Graph::Ends> read_terminals(const TomlValue& value, std::uint32_t routers) {
  const auto counts = value.is_array() ? value.items() : std::vector{value};
  if (value.is_array() && counts.size() != routers)
    throw InputError("{}: terminals: give one count, or one for each of the {} routers",
                     value.origin(), routers);
  std::vector<Graph::Ends> terminals;
  for (std::uint32_t router = 0; router < routers; ++router) {
    terminals.insert(terminals.end(),
                     in_range(counts[router % counts.size()], "a count of", 0, Hardware::kMaxPorts),
                     {Node{router}, Node{router}});
    value.located([&] { require_size(0, static_cast<double>(terminals.size()), 0); });
  }
  if (terminals.empty())
    throw InputError("{}: terminals: there are none; give some router one", value.origin());
  return terminals;
}

std::vector<Graph::Ends> read_terminal_routers(const TomlValue& value, std::uint32_t routers) {
  std::vector<Graph::Ends> terminals;
  for (const TomlValue& item : value.items()) {
    const Node router{in_range(item, "router", 0, routers - 1)};
    terminals.push_back({router, router});
  }
  if (terminals.empty())
    throw InputError("{}: terminal-routers: the list is empty; name a router", value.origin());
  value.located([&] { require_size(0, static_cast<double>(terminals.size()), 0); });
  return terminals;
}

std::string terminals_toml(const Graph& graph) {
  std::vector<std::uint32_t> routers(graph.terminals());
  for (std::uint32_t terminal = 0; terminal < graph.terminals(); ++terminal)
    routers[terminal] = raw(graph.exit(Node{terminal}).router);
  return std::is_sorted(routers.begin(), routers.end())
             ? fmt::format("terminals = [{}]", fmt::join(graph.exit_counts(), ", "))
             : fmt::format("terminal-routers = [{}]", fmt::join(routers, ", "));
}

}  // namespace

Graph read_graph(TomlTable& table) {
  const std::uint32_t routers =
      in_range(table.require("routers", "a line such as routers = 4"), "routers", 1, kMaxNodes);
  const auto directed_value = table.take("directed");
  const bool directed = directed_value && directed_value->boolean();

  // Ports follow the neighbors' numbers, so that the order of the lines changes nothing.
  std::vector<Link> links = read_links(table, routers);
  for (Link& link : links) {
    if (!directed && link.from > link.to)
      link = {link.to, link.from, link.cycles_back, link.cycles};
  }
  std::sort(links.begin(), links.end(), [](Link one, Link other) {
    return std::tie(one.from, one.to, one.cycles, one.cycles_back) <
           std::tie(other.from, other.to, other.cycles, other.cycles_back);
  });
  GraphBuilder builder(routers);
  for (const Link& link : links) {
    builder.one_way(link.from, link.to, link.cycles);
    if (!directed) builder.one_way(link.to, link.from, link.cycles_back);
  }
  Graph graph = builder.build();
  const auto counts = table.take("terminals");
  const auto places = table.take("terminal-routers");
  if (counts && places)
    throw InputError("{}: terminal-routers takes the place of terminals; keep one",
                     places->origin());
  if (counts) graph.set_terminals(read_terminals(*counts, routers));
  if (places) graph.set_terminals(read_terminal_routers(*places, routers));
  return graph;
}

std::string graph_toml(const Graph& graph) {
  const bool directed = graph.directed();
  std::string text = fmt::format("routers = {}\ndirected = {}\n{}\nlinks = [\n", graph.routers(),
                                 directed, terminals_toml(graph));
  graph.for_each_link([&](Socket from, const Channel& channel) {
    const std::uint32_t back =
        directed ? channel.cycles : graph.channels(channel.to)[raw(channel.port)].cycles;
    text += fmt::format("  [{}, {}{}{}],\n", raw(from.router), raw(channel.to),
                        channel.cycles != 0 ? fmt::format(", {}", channel.cycles) : "",
                        back != channel.cycles ? fmt::format(", {}", back) : "");
  });
  return text + "]\n";
}

}  // namespace weft::detail
