#include <iostream>

#include "base/text.hpp"
#include "command.hpp"
#include "progress.hpp"
#include "yosys/netlist.hpp"
#include "yosys/netlist_lockstep.hpp"
#include "yosys/synth_report.hpp"

namespace weft::cli {
namespace {

constexpr std::uint64_t kDefaultSeeds = 3;
constexpr std::uint64_t kMaxSeeds = 100;

SynthUnit unit_of(const Arguments& arguments) {
  const std::string name = canonical_name(arguments.text("unit").value_or("element"));
  if (name != "element" && name != "network")
    throw OptionError("unit", quote(name) + " is not a choice; use element or network");
  return name == "element" ? SynthUnit::element : SynthUnit::network;
}

int run(const Arguments& arguments) {
  const std::filesystem::path folder = arguments.text("rtl").value_or("");
  const Fabric fabric =
      arguments.description(folder.empty() ? "" : (folder / RtlDesign::kDescription).string())
          .fabric();
  const std::uint64_t seeds = arguments.number("seeds").value_or(kDefaultSeeds);
  require_range("seeds", seeds, 0, kMaxSeeds);
  SynthReport report;
  report.unit = unit_of(arguments);
  report.seeds = seeds;
  require_synthesis_size(fabric, report.unit);
  const RtlDesign design = !folder.empty()                     ? read_rtl(fabric, folder)
                           : report.unit == SynthUnit::element ? library_rtl(fabric)
                                                               : emit_rtl(fabric);
  const RtlUnit unit = measured_unit(fabric, design, report.unit);

  Progress progress;
  if (arguments.has("lockstep")) {
    progress.show("Running the netlist in lock-step");
    report.lockstep = cosimulate_netlist(fabric, design, report.unit, {});
  }
  progress.show("Synthesizing with Yosys; later runs take it from the cache");
  const Netlist netlist(unit);
  report.area = netlist.area();
  report.gates = count_gates(unit);
  progress.show("Placing and routing with nextpnr");
  report.clock_rates = netlist.clock_rates(report.seeds);
  progress.clear();
  print_synth(std::cout, fabric, report, arguments.json());
  return report.lockstep && report.lockstep->fault ? kFaultFound : kDone;
}

}  // namespace

Command synth_command() {
  return {"synth",
          "Measure the area, logic depth and clock rate of the RTL",
          "FABRIC",
          1,
          "  weft synth torus:4x4 --depth 4\n  weft synth omega:8 --unit network --lockstep",
          std::vector<Flag>{
              {"unit", "element|network", "One router or switch, or the top module [element]"},
              {"seeds", "N", "Placements whose median is the clock rate; 0 for area alone [3]"},
              {"lockstep", "", "Also run the netlist in lock-step with the model"},
              {"rtl", "DIR", "Measure this folder of 'weft rtl'; FABRIC is then optional"}} +
              hardware_flags(),
          run};
}

}  // namespace weft::cli
