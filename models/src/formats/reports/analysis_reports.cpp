#include "formats/reports/analysis_reports.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <weft/formats/json.hpp>
#include <weft/formats/sim_report.hpp>

#include "base/text.hpp"
#include "formats/reports/text_table.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t kMostListed = 64;

Json channel_json(const Fabric& fabric, Socket from) {
  return {{"from", raw(from.router)},
          {"to", raw(fabric.graph().channels(from.router)[raw(from.port)].to)},
          {"port", fabric.port_name(from)}};
}

std::string channel_text(const Fabric& fabric, Socket from) {
  return fmt::format("router {} port {} -> router {}", raw(from.router), fabric.port_name(from),
                     raw(fabric.graph().channels(from.router)[raw(from.port)].to));
}

constexpr std::array<std::pair<const char*, const char*>, 4> kMethods{{
    {"dependency_graph", "the channel dependency graph has no cycle"},
    {"escape_channels", "every packet is always offered an escape VC, and those have no cycle"},
    {"construction", "by the design of the routing"},
    {"sampled", "the network is too large to follow every route, and those followed have no cycle"},
}};

}  // namespace

void print_embedding(std::ostream& out, const Topology& guest, const Topology& host,
                     const Embedding& embedding, bool as_json) {
  if (as_json) {
    return print_json(out, {{"guest", guest.name},
                            {"host", host.name},
                            {"dilation", embedding.dilation},
                            {"congestion", embedding.congestion},
                            {"optimal", embedding.optimal()},
                            {"dilation_lower_bound", embedding.lower_bound},
                            {"method", embedding.method},
                            {"mapping", embedding.mapping}});
  }
  const std::span listed(embedding.mapping.data(), std::min(embedding.mapping.size(), kMostListed));
  out << fmt::format("{} in {}, by {}\n", guest.name, host.name, embedding.method)
      << aligned({{"dilation",
                   fmt::format("{}, {}", embedding.dilation,
                               embedding.optimal() ? "optimal"
                                                   : fmt::format("not proven optimal (at least {})",
                                                                 embedding.lower_bound))},
                  {"congestion", fmt::format("{}", embedding.congestion)},
                  {"mapping",
                   fmt::format("{}{}", fmt::join(listed, ","),
                               listed.size() < embedding.mapping.size() ? ",... (--json has it all)"
                                                                        : "")}});
}

void print_verdict(std::ostream& out, const Fabric& fabric, const Verdict& verdict, bool as_json) {
  const auto [method, reason] = kMethods[raw(verdict.method)];
  if (as_json) {
    Json json{{"fabric", fabric.topology().name},
              {"routing", fabric.hardware().routing},
              {"vcs", fabric.vcs()},
              {"deadlock_free", or_null(verdict.deadlock_free)},
              {"method", method},
              {"cycle", Json::array()},
              {"reachable", verdict.unreachable == 0},
              {"unreachable_pairs", verdict.unreachable},
              {"unreachable", Json::array()}};
    for (const VirtualChannel& channel : verdict.cycle)
      json["cycle"].emplace_back(channel_json(fabric, channel.from))["vc"] = raw(channel.vc);
    for (const auto [source, destination] : verdict.unreachable_pairs)
      json["unreachable"].push_back({{"source", raw(source)}, {"destination", raw(destination)}});
    return print_json(out, json);
  }
  out << describe(fabric) << '\n';
  if (verdict.unreachable == 0) out << "Every pair has a route.\n";
  if (verdict.unreachable > 0) {
    out << fmt::format("FAIL: {} no route:",
                       counted(verdict.unreachable, "pair has", "pairs have"));
    for (const auto [source, destination] :
         std::span(verdict.unreachable_pairs)
             .first(std::min(verdict.unreachable_pairs.size(), kMostListed))) {
      out << fmt::format(" {}:{}", raw(source), raw(destination));
    }
    out << (verdict.unreachable > kMostListed ? " ...\n" : "\n");
  }
  if (verdict.deadlock_free == true) {
    out << fmt::format("Free of deadlock: {}{}.\n", reason,
                       verdict.channels == 0 ? ""
                                             : fmt::format(" ({} channels, {} dependencies)",
                                                           verdict.channels, verdict.dependencies));
  } else if (verdict.cycle.empty()) {
    out << fmt::format(
        "FAIL: not proven free of deadlock: {}.\n",
        verdict.deadlock_free ? "some packets are offered no escape VC, or can leave one" : reason);
  } else {
    out << "FAIL: it can deadlock. Each of these channels can wait for the next, and the last for "
           "the first:\n";
    for (const VirtualChannel& channel : verdict.cycle)
      out << fmt::format("  {}, VC {}\n", channel_text(fabric, channel.from), raw(channel.vc));
  }
}

}  // namespace weft::detail
