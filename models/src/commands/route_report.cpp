#include <fmt/format.h>

#include <bit>
#include <weft/base/bits.hpp>
#include <weft/commands/route.hpp>

#include "base/text.hpp"
#include "commands/staged_routes_report.hpp"
#include "formats/reports/text_table.hpp"
#include "formats/text/json.hpp"

namespace weft {

using namespace detail;

namespace {

std::vector<std::uint32_t> members(VcSet vcs) {
  std::vector<std::uint32_t> numbers;
  for (; vcs != 0; vcs &= vcs - 1) numbers.push_back(std::countr_zero(vcs));
  return numbers;
}

std::string heading(Pair pair) {
  return fmt::format("{} -> {}: ", raw(pair.source), raw(pair.destination));
}

void write_text(std::ostream& out, const RouterPaths& result) {
  for (const auto& [pair, via, steps] : result.paths) {
    TextRows rows;
    for (const RouterPaths::Step& step : steps) {
      const auto way = [&](Hop hop) {
        return fmt::format("port {} VCs [{}]", result.port_name({step.router, hop.port}),
                           fmt::join(members(hop.vcs), ","));
      };
      rows.push_back({"", fmt::format("router {}", raw(step.router)), way(step.taken)});
      if (step.other.vcs != 0) rows.back().push_back("or " + way(step.other));
      if (step.escape.vcs != 0) rows.back().push_back("escape " + way(step.escape));
    }
    out << heading(pair) << (steps.empty() ? "no route" : counted(steps.size() - 1, "hop"))
        << (via && !steps.empty() ? fmt::format(", via {}", raw(*via)) : "") << '\n'
        << aligned(rows);
  }
}

void write_text(std::ostream& out, const Recirculations& result) {
  for (const auto& [pair, steps] : result.paths) {
    TextRows rows;
    for (const auto& [function, reaches] : steps)
      rows.push_back(
          {"", function, "to " + binary(raw(reaches), bits_for(result.topology.terminals()))});
    out << heading(pair) << counted(steps.size(), "step") << '\n' << aligned(rows);
  }
}

// `add_steps(path, json)` fills in the hops of each.
template <typename Path, typename AddSteps>
void write_paths(std::ostream& out, const Topology& topology, const std::vector<Path>& paths,
                 AddSteps add_steps) {
  JsonObjectWriter writer(out);
  writer.add("fabric", topology.name);
  writer.add_array("paths", paths.size(), [&](std::size_t index) {
    const Pair pair = paths[index].pair;
    Json json{{"source", raw(pair.source)},
              {"destination", raw(pair.destination)},
              {"hops", Json::array()}};
    add_steps(paths[index], json);
    return json;
  });
  writer.finish();
}

void write_json(std::ostream& out, const RouterPaths& result) {
  const auto way = [&](Node router, Hop hop) {
    return Json{{"router", raw(router)},
                {"port", result.port_name({router, hop.port})},
                {"vcs", members(hop.vcs)}};
  };
  write_paths(out, result.fabric.topology(), result.paths,
              [&](const RouterPaths::Path& path, Json& json) {
                if (path.via) json["via"] = raw(*path.via);
                for (const auto& [router, taken, other, escape] : path.steps) {
                  Json& hop = json["hops"].emplace_back(way(router, taken));
                  if (other.vcs != 0) hop["or"] = way(router, other);
                  if (escape.vcs != 0) hop["escape"] = way(router, escape);
                }
              });
}

void write_json(std::ostream& out, const Recirculations& result) {
  write_paths(out, result.topology, result.paths, [](const Recirculations::Path& path, Json& json) {
    json["functions"] = Json::array();
    for (const auto& [function, reaches] : path.steps) {
      json["functions"].push_back(function);
      json["hops"].push_back({{"function", function}, {"node", raw(reaches)}});
    }
  });
}

}  // namespace

void print_text(std::ostream& out, const RouteResult& result) {
  std::visit([&](const auto& answer) { write_text(out, answer); }, result.answer);
}

void print_json(std::ostream& out, const RouteResult& result) {
  std::visit([&](const auto& answer) { write_json(out, answer); }, result.answer);
}

}  // namespace weft
