#include <fmt/format.h>

#include <algorithm>
#include <weft/commands/synth.hpp>
#include <weft/formats/sim_report.hpp>

#include "base/text.hpp"
#include "formats/reports/text_table.hpp"
#include "formats/text/json.hpp"
#include "yosys/netlist.hpp"
#include "yosys/netlist_lockstep.hpp"

namespace weft {

using namespace detail;

namespace {

std::string clock_text(const SynthResult& result) {
  const std::optional<double> rate = result.clock_rate();
  if (!rate) return result.seeds == 0 ? "not measured" : "none: it does not fit the iCE40 HX8K";
  if (result.seeds == 1) return fmt::format("{:.1f} MHz on the iCE40 HX8K", *rate);
  return fmt::format("{:.1f} MHz on the iCE40 HX8K, the median of {:.1f}", *rate,
                     fmt::join(result.clock_rates, ", "));
}

}  // namespace

std::optional<double> SynthResult::clock_rate() const {
  if (clock_rates.empty()) return std::nullopt;
  std::vector<double> sorted = clock_rates;
  std::sort(sorted.begin(), sorted.end());
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

SynthResult run_synth(const Description& description, const SynthOptions& options) {
  const Fabric fabric = description.fabric();
  require_range("seeds", options.seeds, 0, SynthOptions::kMaxSeeds);
  require_synthesis_size(fabric, options.unit);
  const RtlDesign design = !options.rtl.empty()                 ? read_rtl(fabric, options.rtl)
                           : options.unit == SynthUnit::element ? library_rtl(fabric)
                                                                : emit_rtl(fabric);
  const RtlUnit unit = measured_unit(fabric, design, options.unit);
  const auto begin = [&](const char* step) {
    if (options.on_step) options.on_step(step);
  };

  SynthResult result{fabric, options.unit, element_count(fabric)};
  result.seeds = options.seeds;
  if (options.lockstep) {
    begin("Running the netlist in lock-step");
    result.lockstep = cosimulate_netlist(fabric, design, options.unit, {});
  }
  begin("Synthesizing with Yosys; later runs take it from the cache");
  const Netlist netlist(unit);
  result.area = netlist.area();
  result.gates = count_gates(unit);
  begin("Placing and routing with nextpnr");
  result.clock_rates = netlist.clock_rates(result.seeds);
  return result;
}

void print_json(std::ostream& out, const SynthResult& result) {
  Json object{{"unit", result.unit == SynthUnit::element ? "element" : "network"},
              {"elements", result.elements},
              {"lut4", result.area.lut4},
              {"flip_flops", result.area.flip_flops},
              {"logic_depth", result.area.logic_depth},
              {"gates", result.gates.gates},
              {"gate_depth", result.gates.depth},
              {"fmax_mhz", or_null(result.clock_rate())},
              {"fmax_mhz_by_seed", result.clock_rates}};
  if (result.lockstep) {
    object["lockstep"] = {{"cycles", result.lockstep->cycles},
                          {"mismatches", result.lockstep->mismatches},
                          {"message", or_null(result.lockstep->fault)}};
  }
  print_json(out, object);
}

void print_text(std::ostream& out, const SynthResult& result) {
  const char* const element = result.fabric.has_routers() ? "one router" : "one switch";
  out << describe(result.fabric) << '\n'
      << aligned({{"unit", result.unit == SynthUnit::element ? element : "the network"},
                  {"LUT4", std::to_string(result.area.lut4)},
                  {"flip-flops", std::to_string(result.area.flip_flops)},
                  {"logic depth", counted(result.area.logic_depth, "LUT")},
                  {"gates", fmt::format("{} NAND, NOR and NOT, {} deep", result.gates.gates,
                                        result.gates.depth)},
                  {"clock rate", clock_text(result)}});
  if (!result.lockstep) return;
  out << (result.lockstep->fault ? fmt::format("FAIL: the netlist differs from the model: {}\n",
                                               result.lockstep->fault.value_or(""))
                                 : fmt::format("PASS: model and netlist agree on all {} cycles\n",
                                               result.lockstep->cycles));
}

}  // namespace weft
