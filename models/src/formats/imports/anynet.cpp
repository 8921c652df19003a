#include "formats/imports/anynet.hpp"

#include <algorithm>
#include <map>
#include <weft/fabric/hardware.hpp>

#include "base/text.hpp"
#include "formats/imports/booksim.hpp"

namespace weft::detail {
namespace {

struct Item {
  bool is_router = false;
  std::uint32_t number = 0;
  std::optional<std::uint32_t> latency;
};

std::vector<std::string_view> words_of(std::string_view line) {
  return words(line.substr(0, std::min(line.find("//"), line.find('#'))), " \t,;");
}

bool is_kind(std::string_view word) {
  return canonical_name(word) == "router" || canonical_name(word) == "node";
}

std::vector<Item> read_items(std::string_view line, std::uint32_t longest) {
  const auto all = words_of(line);
  std::vector<Item> items;
  for (auto word = all.begin(); word != all.end();) {
    if (!is_kind(*word))
      throw InputError("{} is out of place; write 'router N' or 'node N' here", quote(*word));
    const std::string kind = canonical_name(*word);
    const auto number = ++word == all.end() ? std::nullopt : parse_unsigned(*word++);
    if (!number || *number >= kMaxNodes)
      throw InputError("'{}' needs a number from 0 to {} after it", kind, kMaxNodes - 1);
    Item& item =
        items.emplace_back(Item{kind == "router", static_cast<std::uint32_t>(*number), {}});
    if (items.size() == 1 || word == all.end() || is_kind(*word)) continue;
    const auto latency = parse_unsigned(*word);
    if (!latency || *latency < 1 || *latency > longest)
      throw InputError("{} is not a latency; use 1 to {} cycles", quote(*word), longest);
    item.latency = *latency;
    ++word;
  }
  return items;
}

struct Connections {
  struct Attachment {
    std::uint32_t router;
    std::uint32_t latency;
  };

  std::uint32_t routers = 0;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> latencies;  // of each direction
  std::map<std::uint32_t, Attachment> terminals;

  void join(const Item& head, const Item& item) {
    if (!head.is_router && !item.is_router)
      throw InputError("node {} is joined to node {}; join each to a router", head.number,
                       item.number);
    if (head.is_router && item.is_router) {
      if (head.number == item.number)
        throw InputError("router {} is joined to itself; leave that out", head.number);
      // The way back takes one cycle, unless its own line says otherwise.
      latencies[{head.number, item.number}] = item.latency.value_or(1);
      latencies.try_emplace({item.number, head.number}, 1);
      return;
    }
    const auto [router, node] =
        head.is_router ? std::pair(head.number, item.number) : std::pair(item.number, head.number);
    Attachment& known = terminals.try_emplace(node, Attachment{router, 1}).first->second;
    if (known.router != router)
      throw InputError("node {} is on routers {} and {}; keep one", node, known.router, router);
    known.latency = item.latency.value_or(1);
  }
};

Connections read_connections(std::string_view text, const std::filesystem::path& path,
                             std::uint32_t longest) {
  Connections found;
  std::size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    try {
      const std::vector<Item> items = read_items(line, longest);
      for (std::size_t i = 0; i < items.size(); ++i) {
        if (items[i].is_router) found.routers = std::max(found.routers, items[i].number + 1);
        if (i > 0) found.join(items[0], items[i]);
      }
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", path.string(), number, error.what());
    }
  }
  return found;
}

}  // namespace

bool looks_like_anynet(std::string_view text) {
  const auto lines = split_lines(text);
  return std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
    const auto all = words_of(line.substr(0, 64));
    return all.size() > 2 && is_kind(all[0]) && parse_unsigned(all[1]) && is_kind(all[2]);
  });
}

Anynet read_anynet(std::string_view text, const std::filesystem::path& path,
                   std::uint32_t router_cycles) {
  const Connections found = read_connections(
      text, path, Hardware::kMaxHopCycles - std::min(router_cycles, Hardware::kMaxHopCycles - 1));
  if (found.terminals.empty())
    throw InputError("{}: there is no node; add a line such as 'router 0 node 0'", path.string());

  Anynet network;
  GraphBuilder builder(found.routers);
  for (const auto& [ends, latency] : found.latencies) {
    const auto [from, to] = ends;
    if (from > to) continue;
    const std::uint32_t back = found.latencies.at({to, from});
    const bool is_long = latency > 1 || back > 1;
    builder.one_way(from, to, is_long ? router_cycles + latency : 0);
    builder.one_way(to, from, is_long ? router_cycles + back : 0);
    network.has_long_links |= is_long;
  }
  network.graph = builder.build();

  std::vector<Graph::Ends> terminals;
  network.shortest_terminal_link = found.terminals.begin()->second.latency;
  for (const auto& [node, at] : found.terminals) {
    if (node != terminals.size()) {
      throw InputError("{}: node {} is missing; number the nodes from 0 without gaps",
                       path.string(), terminals.size());
    }
    terminals.push_back({Node{at.router}, Node{at.router}});
    network.shortest_terminal_link = std::min(network.shortest_terminal_link, at.latency);
    network.longest_terminal_link = std::max(network.longest_terminal_link, at.latency);
  }
  network.graph.set_terminals(terminals);
  return network;
}

}  // namespace weft::detail
