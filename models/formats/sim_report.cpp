#include <fmt/format.h>

#include <weft/base/text.hpp>
#include <weft/formats/json.hpp>
#include <weft/formats/sim_report.hpp>
#include <weft/formats/text_table.hpp>

namespace weft {
namespace {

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

void SimReport::print_text(std::ostream& out) const {
  TextRows rows{{"status", fmt::format("{} after {} cycles of warm-up and {} measured",
                                       to_string(result.status), result.warmup, result.cycles)},
                {"offered", fmt::format("{:.4f} flits a node a cycle", result.offered)},
                {"accepted", fmt::format("{:.4f}", result.accepted)}};
  if (result.latency_mean) {
    const std::string spread = result.latency_ci95 && !result.overloaded
                                   ? fmt::format(" +/- {:.2f}", *result.latency_ci95)
                                   : "";
    rows.push_back(
        {"latency",
         fmt::format("{:.2f}{} cycles, 99th percentile {}{}", *result.latency_mean, spread,
                     *result.latency_p99,
                     result.overloaded ? "; overloaded, so it grows with the run" : "")});
    rows.push_back({"hops", fmt::format("{:.2f}", *result.hops_mean)});
  }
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
  out << describe(fabric) << '\n' << aligned(rows);
  if (!result.waits.empty())
    out << fmt::format("Deadlock:\n  {}\n", fmt::join(result.waits, "\n  "));
}

void SimReport::print_json(std::ostream& out) const {
  weft::print_json(out, {{"fabric", fabric.topology().name},
                         {"status", to_string(result.status)},
                         {"warmup", result.warmup},
                         {"cycles", result.cycles},
                         {"offered", result.offered},
                         {"accepted", result.accepted},
                         {"overloaded", result.overloaded},
                         {"latency_mean", or_null(result.latency_mean)},
                         {"latency_ci95", or_null(result.latency_ci95)},
                         {"latency_p99", or_null(result.latency_p99)},
                         {"hops_mean", or_null(result.hops_mean)},
                         {"packets_delivered", result.packets_delivered},
                         {"packets_dropped", result.packets_dropped},
                         {"packets_refused", result.packets_refused},
                         {"unreachable_pairs", result.unreachable_pairs},
                         {"waits", result.waits},
                         {"digest", fmt::format("{:016x}", result.digest)},
                         {"ignored", ignored},
                         {"backend", backend},
                         {"vector", vector_unit.empty() ? Json() : Json(vector_unit)},
                         {"cycles_per_second", cycles_a_second(result)}});
}

}  // namespace weft
