#include <fmt/format.h>

#include <weft/commands/check.hpp>
#include <weft/formats/sim_report.hpp>

#include "base/text.hpp"
#include "fabric/router_fabric.hpp"
#include "formats/reports/text_table.hpp"
#include "formats/text/json.hpp"

namespace weft {

using namespace detail;

namespace {

constexpr std::size_t kMostListed = 64;

// For each Verdict::Method, its name in JSON and what it has shown.
constexpr std::array<std::pair<const char*, const char*>, 4> kMethods{{
    {"dependency_graph", "the channel dependency graph has no cycle"},
    {"escape_channels", "every packet is always offered an escape VC, and those have no cycle"},
    {"construction", "by the design of the routing"},
    {"sampled", "the network is too large to follow every route, and those followed have no cycle"},
}};

std::string port_of(const Fabric& fabric, const VirtualChannel& channel) {
  return RouterFabric(fabric).port_name(channel.from);
}

}  // namespace

CheckResult run_check(const Description& description) {
  const Fabric fabric = description.fabric_for_analysis();
  return {fabric, check_fabric(fabric)};
}

void print_text(std::ostream& out, const CheckResult& result) {
  const auto& [fabric, verdict] = result;
  const char* const reason = kMethods[raw(verdict.method)].second;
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
      out << fmt::format("  {}, VC {}\n",
                         channel_text(channel.from.router, port_of(fabric, channel), channel.to),
                         raw(channel.vc));
  }
}

void print_json(std::ostream& out, const CheckResult& result) {
  const auto& [fabric, verdict] = result;
  Json json{{"fabric", fabric.topology().name},
            {"routing", fabric.hardware().routing},
            {"vcs", fabric.vcs()},
            {"deadlock_free", or_null(verdict.deadlock_free)},
            {"method", kMethods[raw(verdict.method)].first},
            {"cycle", Json::array()},
            {"reachable", verdict.unreachable == 0},
            {"unreachable_pairs", verdict.unreachable},
            {"unreachable", Json::array()}};
  for (const VirtualChannel& channel : verdict.cycle) {
    json["cycle"].push_back({{"from", raw(channel.from.router)},
                             {"to", raw(channel.to)},
                             {"port", port_of(fabric, channel)},
                             {"vc", raw(channel.vc)}});
  }
  for (const auto [source, destination] : verdict.unreachable_pairs)
    json["unreachable"].push_back({{"source", raw(source)}, {"destination", raw(destination)}});
  print_json(out, json);
}

}  // namespace weft
