#include <algorithm>
#include <bit>
#include <cctype>
#include <weft/base/error.hpp>

#include "base/text.hpp"
#include "routing/graph_routes.hpp"

namespace weft::detail {
namespace {

std::uint32_t number_below(std::string_view word, std::uint32_t bound, const char* what) {
  const auto number = parse_unsigned(word);
  if (!number || *number >= bound)
    throw InputError("{} is not a {}; use 0 to {}", quote(word), what, bound - 1);
  return static_cast<std::uint32_t>(*number);
}

void add_route(HopTable& table, const Graph& graph, const std::vector<std::string_view>& fields,
               std::uint32_t vcs, std::uint32_t classes) {
  if (fields.size() < 3)
    throw InputError("write ROUTER DESTINATION NEXT, and then any VCs that the hop may use");
  const Node router{number_below(fields[0], graph.routers(), "router")};
  const std::uint32_t destination =
      number_below(fields[1], graph.terminals() / classes, "terminal");
  const Node next{number_below(fields[2], graph.routers(), "router")};
  VcSet allowed = fields.size() == 3 ? first_vcs(vcs) : 0;
  for (std::size_t i = 3; i < fields.size(); ++i)
    allowed |= 1U << number_below(fields[i], vcs, "VC");

  const Hop earlier = table.at(router, Node{destination * classes});
  if (earlier.to_terminal && next == router) return;
  if (earlier.vcs != 0) {
    throw InputError("router {} {} {}; remove the line", raw(router),
                     earlier.to_terminal ? "is the home of terminal" : "already has a route to",
                     destination);
  }
  std::vector<Port> ports;
  for (std::uint32_t port = 0; port < graph.channels(router).size(); ++port) {
    if (graph.channels(router)[port].to == next) ports.push_back(Port{port});
  }
  if (ports.empty())
    throw InputError("router {} has no link to router {}; name a neighbor", raw(router), raw(next));
  for (std::uint32_t copy = 0; copy < classes; ++copy)
    table.set(router, Node{destination * classes + copy},
              {ports[destination % ports.size()], allowed});
}

// Text of one line, as on a command line, has semicolons between its routes.
std::vector<std::string_view> route_lines(std::string_view text) {
  return split_lines(trim(text)).size() == 1 ? split(text, ";") : split_lines(text);
}

// Columns in another order would still read as numbers, and give other routes.
void check_header(const std::vector<std::string_view>& fields) {
  std::vector<std::string> named;
  for (const std::string_view field : fields) {
    const std::string name = canonical_name(field);
    if (name == "router" || name == "destination" || name == "next") named.push_back(name);
  }
  if (named.size() == 3 && named != std::vector<std::string>{"router", "destination", "next"})
    throw InputError("the columns are out of order; put them as ROUTER DESTINATION NEXT");
}

// A route that ends nowhere, or in a loop, is no route.
void remove_dead_ends(HopTable& table, const Graph& graph) {
  const Graph reversed = graph.reversed();
  BreadthFirst search;
  for (std::uint32_t terminal = 0; terminal < graph.terminals(); ++terminal) {
    search.run(reversed, graph.exit(Node{terminal}).router, [&](Node, const Channel& back) {
      const Hop hop = table.at(back.to, Node{terminal});
      return hop.vcs != 0 && hop.port == back.port;
    });
    for (std::uint32_t router = 0; router < graph.routers(); ++router) {
      if (search.distance[router] == kUnreached) table.set(Node{router}, Node{terminal}, {});
    }
  }
}

}  // namespace

std::shared_ptr<const Routing> make_user_table_routing(const Topology& topology,
                                                       std::string_view text, std::uint32_t vcs,
                                                       std::uint32_t classes) {
  std::vector<HopTable> tables(1, HopTable(topology));
  std::size_t line_number = 0;
  bool started = false;
  for (const std::string_view line : route_lines(text)) {
    ++line_number;
    const auto fields = words(line.substr(0, line.find('#')), " \t,;|\"`");
    if (fields.empty()) continue;
    // A title or a header may stand above the routes.
    started = started || std::isalpha(static_cast<unsigned char>(fields[0][0])) == 0;
    try {
      started ? add_route(tables[0], *topology.graph, fields, vcs, classes) : check_header(fields);
    } catch (const InputError& error) {
      throw OptionError("routes", fmt::format("line {}: {}", line_number, error.what()));
    }
  }
  if (!started)
    throw OptionError(
        "routing",
        "'table' needs routes; give --table FILE, with lines of ROUTER DESTINATION NEXT");
  remove_dead_ends(tables[0], *topology.graph);
  Routing::Traits traits;
  traits.ordered = true;
  tables[0].change_vcs(
      [&](VcSet set) {
        traits.ordered = traits.ordered && std::has_single_bit(set);
        return set;
      },
      1);
  tables[0].change_vcs([](VcSet set) { return set; }, first_vcs(traits.ordered ? 1 : vcs));
  return std::make_shared<TableRouting>(*topology.graph, tables, traits);
}

}  // namespace weft::detail
