#include <fmt/format.h>

#include <numeric>
#include <weft/formats/json.hpp>
#include <weft/formats/sim_report.hpp>

#include "base/text.hpp"
#include "fabric/router_fabric.hpp"
#include "formats/reports/text_table.hpp"
#include "sim/circuit/link_names.hpp"

namespace weft {

using namespace detail;

namespace {

constexpr std::size_t kBusiestLinks = 8;

struct Cause {
  const char* key;
  const char* words;
  std::uint64_t Stalls::*count;
};
constexpr auto kCauses =
    std::to_array<Cause>({{"source", "at the source", &Stalls::source},
                          {"head_delay", "head delay", &Stalls::head_delay},
                          {"vc", "no free VC", &Stalls::vc},
                          {"credit", "next queue full", &Stalls::credit},
                          {"arbitration", "lost arbitration", &Stalls::arbitration}});

std::string describe_switches(const Fabric& fabric) {
  const Hardware& hardware = fabric.hardware();
  constexpr std::array<const char*, 4> kControls{"", "set by switch", "set by stage",
                                                 "set by part of a stage"};
  return fmt::format("{} of {}, {}{}{}, {}", counted(fabric.staged().columns(), "stage"),
                     counted(fabric.staged().switches_in_column(), "switch", "switches"),
                     fabric.self_routing() ? hardware.routing : kControls[raw(hardware.control)],
                     hardware.broadcast ? " with broadcast" : "",
                     hardware.on_conflict == OnConflict::drop ? ", losers dropped" : "",
                     hardware.stage_registers ? "stage registers" : "combinational");
}

double cycles_a_second(const SimResult& result) {
  return static_cast<double>(result.warmup + result.cycles) / std::max(result.seconds, 1e-9);
}

std::uint64_t total_of(const Stalls& stalls) {
  std::uint64_t total = 0;
  for (const Cause& cause : kCauses) total += stalls.*cause.count;
  return total;
}

struct UsedLink {
  std::size_t link;  // as link_names.hpp numbers them
  double use;
};

std::vector<UsedLink> used_links(const Fabric& fabric, const std::vector<double>& uses) {
  std::vector<UsedLink> links;
  if (uses.empty()) return links;
  if (!fabric.has_routers()) {
    for (const double use : uses) links.push_back({fabric.terminals() + links.size(), use});
    return links;
  }
  fabric.graph().for_each_channel([&](Socket from, const Channel&) {
    links.push_back({fabric.wiring().endpoint(from), uses[fabric.graph().channel_index(from)]});
  });
  return links;
}

void add_latency_rows(const SimResult& result, TextRows& rows) {
  const std::string spread = result.latency_ci95 && !result.overloaded
                                 ? fmt::format(" +/- {:.2f}", *result.latency_ci95)
                                 : "";
  const LatencySplit& split = *result.latency_split;
  rows.push_back(
      {"latency", fmt::format("{:.2f}{} cycles, 99th percentile {}{}", *result.latency_mean, spread,
                              *result.latency_p99,
                              result.overloaded ? "; overloaded, so it grows with the run" : "")});
  rows.push_back({"split", fmt::format("{:.2f} queueing + {:.2f} hops + {:.2f} serialisation",
                                       split.queueing, split.hops, split.serialisation)});
  rows.push_back(
      {"spread", fmt::format("least {}, median {}, 90% {}, 99.9% {}, most {}", *result.latency_min,
                             *result.latency_p50, *result.latency_p90, *result.latency_p999,
                             *result.latency_max)});
  if (result.round_trip_mean)
    rows.push_back(
        {"replies", fmt::format("{:.2f} cycles after their requests", *result.round_trip_mean)});
  rows.push_back({"hops", fmt::format("{:.2f}", *result.hops_mean)});
  if (!result.fairness) return;
  const Fairness& fairness = *result.fairness;
  rows.push_back(
      {"fairness",
       fmt::format("{:.3f}; nodes send {:.4f} to {:.4f}; the slowest, {}, has latency {:.2f}",
                   fairness.index, fairness.accepted_min, fairness.accepted_max,
                   raw(fairness.slowest), fairness.slowest_latency)});
}

std::string links_text(const Fabric& fabric, const std::vector<double>& uses) {
  std::vector<UsedLink> links = used_links(fabric, uses);
  if (links.empty()) return "";
  const double mean =
      std::accumulate(uses.begin(), uses.end(), 0.0) / static_cast<double>(links.size());
  std::sort(links.begin(), links.end(), [](const UsedLink& one, const UsedLink& other) {
    return std::pair(-one.use, one.link) < std::pair(-other.use, other.link);
  });
  TextRows rows;
  for (const auto& [link, use] : std::span(links).first(std::min(links.size(), kBusiestLinks))) {
    const Place from = sender_of(fabric, link);
    rows.push_back({fmt::format("  {:.4f}", use), from.element + ' ' + from.port,
                    "to " + receiver_of(fabric, link).element});
  }
  return fmt::format("Links carry {:.4f} flits a cycle on average; the busiest of {}:\n{}", mean,
                     links.size(), aligned(rows));
}

std::string stalls_text(const Stalls& stalls) {
  const std::uint64_t total = total_of(stalls);
  if (total == 0) return "No flit stalled.\n";
  TextRows rows;
  for (const Cause& cause : kCauses) {
    const std::uint64_t count = stalls.*cause.count;
    if (count == 0) continue;
    rows.push_back(
        {fmt::format("  {}", cause.words), std::to_string(count),
         fmt::format("{:.1f}%", 100 * static_cast<double>(count) / static_cast<double>(total))});
  }
  return "Cycles that flits stalled at the front of a queue:\n" + aligned(rows);
}

std::string waits_text(const PacketJourney::Stop& stop) {
  std::vector<std::string> waits;
  if (stop.left && *stop.left > stop.arrived + total_of(stop.stalls))
    waits.push_back(
        fmt::format("{} behind others", *stop.left - stop.arrived - total_of(stop.stalls)));
  for (const Cause& cause : kCauses) {
    if (stop.stalls.*cause.count > 0)
      waits.push_back(fmt::format("{} {}", stop.stalls.*cause.count, cause.words));
  }
  return waits.empty() ? "-" : fmt::format("{}", fmt::join(waits, ", "));
}

std::string journey_text(const Fabric& fabric, const PacketJourney& journey) {
  const Packet& packet = journey.packet;
  TextRows rows{{"  at", "input", "came", "left", "cycles waited"}};
  for (const PacketJourney::Stop& stop : journey.stops) {
    const bool has_vc = fabric.has_routers() && !stop.port.empty();
    rows.push_back({"  " + stop.place,
                    has_vc ? fmt::format("{} VC {}", stop.port, stop.vc) : stop.port,
                    std::to_string(stop.arrived), stop.left ? std::to_string(*stop.left) : "-",
                    waits_text(stop)});
  }
  const std::string end =
      journey.delivered ? fmt::format("Its tail arrived in cycle {}, after {}.", *journey.delivered,
                                      counted(*journey.delivered - raw(packet.created), "cycle"))
      : journey.dropped ? "It was dropped."
                        : "It was still under way at the end.";
  return fmt::format("Packet {}, of {} from {} to {}:\n{}{}\n", packet.id,
                     counted(packet.flits, "flit"), raw(packet.source),
                     journey.copies > 1 ? counted(journey.copies, "terminal")
                                        : std::to_string(raw(packet.destination)),
                     aligned(rows), end);
}

Json to_json(const LatencySplit& split) {
  return {
      {"queueing", split.queueing}, {"hops", split.hops}, {"serialisation", split.serialisation}};
}

Json to_json(const Fairness& fairness) {
  return {{"index", fairness.index},
          {"accepted_min", fairness.accepted_min},
          {"accepted_max", fairness.accepted_max},
          {"slowest", raw(fairness.slowest)},
          {"slowest_latency", fairness.slowest_latency}};
}

Json to_json(const Stalls& stalls) {
  Json object;
  for (const Cause& cause : kCauses) object[cause.key] = stalls.*cause.count;
  return object;
}

Json to_json(const CollectiveResult& collective) {
  return {{"name", collective.name},
          {"algorithm", collective.algorithm},
          {"nodes", collective.nodes},
          {"completion", collective.completion},
          {"lower_bound", collective.lower_bound},
          {"bound_by", collective.bound_by}};
}

Json to_json(const PacketJourney& journey) {
  Json stops = Json::array();
  for (const PacketJourney::Stop& stop : journey.stops) {
    stops.push_back({{"place", stop.place},
                     {"port", stop.port},
                     {"vc", stop.vc},
                     {"arrived", stop.arrived},
                     {"left", or_null(stop.left)},
                     {"stalls", to_json(stop.stalls)}});
  }
  const Packet& packet = journey.packet;
  return {{"packet", packet.id},
          {"source", raw(packet.source)},
          {"destination", raw(packet.destination)},
          {"copies", journey.copies},
          {"flits", packet.flits},
          {"created", raw(packet.created)},
          {"delivered", or_null(journey.delivered)},
          {"dropped", journey.dropped},
          {"stops", stops}};
}

template <typename Part>
Json object_or_null(const std::optional<Part>& part) {
  return part ? to_json(*part) : Json();
}

}  // namespace

std::string describe(const Fabric& fabric) {
  if (!fabric.has_routers()) return fabric.topology().name + ": " + describe_switches(fabric);
  const Hardware& hardware = fabric.hardware();
  return fmt::format("{}: {} of {} ports, {} of {}, {}", fabric.topology().name,
                     counted(fabric.wiring().routers(), "router"), fabric.wiring().ports(),
                     counted(fabric.vcs(), "VC"), counted(hardware.depth, "flit"),
                     hardware.routing) +
         (hardware.classes > 1 ? ", " + counted(hardware.classes, "class", "classes") : "") +
         (hardware.multicast ? ", multicast" : "");
}

Json result_json(const SimResult& result) {
  const LatencyHistogram& histogram = result.latency_histogram;
  return {{"status", to_string(result.status)},
          {"warmup", result.warmup},
          {"cycles", result.cycles},
          {"offered", result.offered},
          {"accepted", result.accepted},
          {"accepted_ci95", or_null(result.accepted_ci95)},
          {"overloaded", result.overloaded},
          {"latency_mean", or_null(result.latency_mean)},
          {"latency_ci95", or_null(result.latency_ci95)},
          {"latency_min", or_null(result.latency_min)},
          {"latency_p50", or_null(result.latency_p50)},
          {"latency_p90", or_null(result.latency_p90)},
          {"latency_p99", or_null(result.latency_p99)},
          {"latency_p999", or_null(result.latency_p999)},
          {"latency_max", or_null(result.latency_max)},
          {"latency_split", object_or_null(result.latency_split)},
          {"latency_histogram",
           {{"first", histogram.first}, {"width", histogram.width}, {"counts", histogram.counts}}},
          {"round_trip_mean", or_null(result.round_trip_mean)},
          {"hops_mean", or_null(result.hops_mean)},
          {"fairness", object_or_null(result.fairness)},
          {"packets_delivered", result.packets_delivered},
          {"packets_dropped", result.packets_dropped},
          {"packets_refused", result.packets_refused},
          {"unreachable_pairs", result.unreachable_pairs},
          {"collective", object_or_null(result.collective)},
          {"link_use", result.link_use.empty() ? Json() : Json(result.link_use)},
          {"stalls", object_or_null(result.stalls)},
          {"journey", object_or_null(result.journey)},
          {"waits", result.waits},
          {"digest", fmt::format("{:016x}", result.digest)}};
}

void SimReport::print_text(std::ostream& out) const {
  TextRows rows{{"status", fmt::format("{} after {} cycles of warm-up and {} measured",
                                       to_string(result.status), result.warmup, result.cycles)}};
  if (const auto& done = result.collective) {
    rows.push_back(
        {"workload", fmt::format("{} of {} nodes, {}", done->name, done->nodes, done->algorithm)});
    const double times =
        static_cast<double>(done->completion) / static_cast<double>(done->lower_bound);
    rows.push_back(
        {"time",
         counted(done->completion, "cycle") +
             (done->lower_bound > 0 ? fmt::format(", {:.2f} times the bound", times) : "")});
    rows.push_back(
        {"bound", fmt::format("{}, by {}", counted(done->lower_bound, "cycle"), done->bound_by)});
  }
  rows.push_back({"offered", fmt::format("{:.4f} flits a node a cycle", result.offered)});
  rows.push_back(
      {"accepted",
       fmt::format("{:.4f}", result.accepted) +
           (result.accepted_ci95 ? fmt::format(" +/- {:.4f}", *result.accepted_ci95) : "")});
  if (result.latency_mean) add_latency_rows(result, rows);
  std::string packets = fmt::format("{} delivered", result.packets_delivered);
  if (result.packets_dropped > 0)
    packets += fmt::format(", {} dropped in conflicts", result.packets_dropped);
  if (result.packets_refused > 0)
    packets += fmt::format(", {} refused by full source queues", result.packets_refused);
  rows.push_back({"packets", packets});
  if (result.unreachable_pairs > 0)
    rows.push_back(
        {"cut off", counted(result.unreachable_pairs, "pair") + ", which get no traffic"});
  rows.push_back({"digest", fmt::format("{:016x}", result.digest)});
  rows.push_back({"back end", fmt::format("{}{}, {:.0f} cycles a second", backend,
                                          vector_unit.empty() ? "" : " on " + vector_unit,
                                          cycles_a_second(result))});
  out << describe(fabric) << '\n' << aligned(rows) << links_text(fabric, result.link_use);
  if (result.stalls) out << stalls_text(*result.stalls);
  if (result.journey) out << journey_text(fabric, *result.journey);
  if (!result.waits.empty())
    out << fmt::format("Deadlock:\n  {}\n", fmt::join(result.waits, "\n  "));
}

void SimReport::print_json(std::ostream& out) const {
  JsonObjectWriter writer(out);
  writer.add("fabric", fabric.topology().name);
  Json figures = result_json(result);
  figures.erase("link_use");
  writer.add_all(figures);
  const std::vector<UsedLink> links = used_links(fabric, result.link_use);
  writer.add_array("links", links.size(), [&](std::size_t index) {
    const Place from = sender_of(fabric, links[index].link);
    return Json{{"from", from.element},
                {"port", from.port},
                {"to", receiver_of(fabric, links[index].link).element},
                {"use", links[index].use}};
  });
  writer.add_all({{"ignored", ignored},
                  {"backend", backend},
                  {"vector", vector_unit.empty() ? Json() : Json(vector_unit)},
                  {"cycles_per_second", cycles_a_second(result)}});
  writer.finish();
}

}  // namespace weft
