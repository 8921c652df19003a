#include "formats/reports/path_report.hpp"

#include <fmt/format.h>

#include <weft/base/bits.hpp>
#include <weft/formats/json.hpp>

#include "analysis/multistage/recirculation.hpp"
#include "base/text.hpp"
#include "fabric/router_fabric.hpp"
#include "formats/reports/text_table.hpp"

namespace weft::detail {
namespace {

std::vector<std::uint32_t> members(VcSet vcs) {
  std::vector<std::uint32_t> numbers;
  for (; vcs != 0; vcs &= vcs - 1) numbers.push_back(std::countr_zero(vcs));
  return numbers;
}

Json hop_json(const Fabric& fabric, Node router, Hop hop) {
  return {{"router", raw(router)},
          {"port", fabric.port_name({router, hop.port})},
          {"vcs", members(hop.vcs)}};
}

// Describes each pair once as JSON, and prints that either whole or through `as_text`.
template <typename Describe, typename AsText>
void print_paths(std::ostream& out, const Topology& topology, const std::vector<Pair>& pairs,
                 bool as_json, Describe describe, AsText as_text) {
  const auto path_of = [&](std::size_t index) {
    Json path{{"source", raw(pairs[index].source)},
              {"destination", raw(pairs[index].destination)},
              {"hops", Json::array()}};
    describe(pairs[index], path);
    return path;
  };
  if (as_json) {
    JsonObjectWriter json(out);
    json.add("fabric", topology.name);
    json.add_array("paths", pairs.size(), path_of);
    json.finish();
    return;
  }
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    out << fmt::format("{} -> {}: ", raw(pairs[index].source), raw(pairs[index].destination))
        << as_text(path_of(index));
  }
}

}  // namespace

void print_router_paths(std::ostream& out, const Fabric& fabric, const std::vector<Pair>& pairs,
                        std::uint64_t seed, bool as_json) {
  Random random(seed);
  const auto describe = [&](Pair pair, Json& path) {
    const std::uint32_t classes = fabric.hardware().classes;
    const Node via =
        fabric.navigator().vias() > 1 ? Node{random.below(fabric.navigator().vias())} : Node{};
    if (fabric.navigator().vias() > 1) path["via"] = raw(via);
    const Node destination{raw(pair.destination) * classes};
    std::uint32_t arrival = kFromTerminal;
    for (const auto& [router, hop] :
         trace_path(fabric.graph(), fabric.navigator(), Node{raw(pair.source) * classes},
                    destination, via)) {
      Json& step = path["hops"].emplace_back(hop_json(fabric, router, hop));
      const Route route = fabric.navigator().route_one(
          router, fabric.navigator().header(destination, via), arrival);
      if (route.second.vcs != 0 && route.second != hop)
        step["or"] = hop_json(fabric, router, route.second);
      if (route.escape.vcs != 0 && route.escape != hop)
        step["escape"] = hop_json(fabric, router, route.escape);
      arrival = std::countr_zero(hop.vcs);
    }
  };
  print_paths(out, fabric.topology(), pairs, as_json, describe, [](const Json& path) {
    const auto way = [](const Json& hop) {
      return fmt::format("port {} VCs {}", hop["port"].get<std::string>(), dump(hop["vcs"]));
    };
    TextRows rows;
    for (const Json& hop : path["hops"]) {
      auto& row = rows.emplace_back(
          std::vector<std::string>{"", "router " + dump(hop["router"]), way(hop)});
      for (const char* choice : {"or", "escape"}) {
        if (hop.contains(choice)) row.push_back(fmt::format("{} {}", choice, way(hop[choice])));
      }
    }
    if (rows.empty()) return std::string("no route\n");
    return counted(rows.size() - 1, "hop") +
           (path.contains("via") ? ", via " + dump(path["via"]) : "") + '\n' + aligned(rows);
  });
}

void print_recirculations(std::ostream& out, const Topology& topology,
                          const std::vector<Pair>& pairs, bool as_json) {
  const auto describe = [&](Pair pair, Json& path) {
    path["functions"] = Json::array();
    for (const auto& [function, reaches] : shortest_recirculation(topology, pair)) {
      path["functions"].push_back(function);
      path["hops"].push_back({{"function", function}, {"node", raw(reaches)}});
    }
  };
  print_paths(out, topology, pairs, as_json, describe, [&](const Json& path) {
    const Json& hops = path["hops"];
    TextRows rows;
    for (const Json& hop : hops) {
      rows.push_back(
          {"", hop["function"].get<std::string>(),
           "to " + binary(hop["node"].get<std::uint32_t>(), bits_for(topology.terminals()))});
    }
    return counted(hops.size(), "step") + '\n' + aligned(rows);
  });
}

void print_permutation(std::ostream& out, const Permutation& permutation, bool as_json) {
  const std::string order = order_of(permutation);
  if (as_json) {
    const auto small_order = parse_unsigned(order);
    print_json(out, {{"size", permutation.size()},
                     {"mapping", permutation},
                     {"cycles", cycles_of(permutation)},
                     {"cycle_notation", cycle_notation(permutation)},
                     {"inverse", inverse(permutation)},
                     {"order", small_order ? Json(*small_order) : Json(order)}});
    return;
  }
  out << aligned({{"mapping", fmt::format("{}", fmt::join(permutation, ","))},
                  {"cycles", cycle_notation(permutation)},
                  {"inverse", cycle_notation(inverse(permutation))},
                  {"order", order}});
  constexpr std::size_t kMaxTableRows = 32;
  if (permutation.size() > kMaxTableRows || permutation.size() < 2 ||
      !std::has_single_bit(permutation.size()))
    return;
  out << '\n';
  for (std::uint32_t x = 0; x < permutation.size(); ++x) {
    out << binary(x, bits_for(permutation.size())) << " -> "
        << binary(permutation[x], bits_for(permutation.size())) << '\n';
  }
}

}  // namespace weft::detail
