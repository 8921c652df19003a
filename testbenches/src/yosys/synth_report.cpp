#include "yosys/synth_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <weft/formats/json.hpp>
#include <weft/formats/sim_report.hpp>

#include "base/text.hpp"
#include "formats/reports/text_table.hpp"
#include "yosys/netlist.hpp"

namespace weft::detail {
namespace {

std::string clock_text(const SynthReport& report) {
  const std::optional<double> rate = report.clock_rate();
  if (!rate) return report.seeds == 0 ? "not measured" : "none: it does not fit the iCE40 HX8K";
  if (report.seeds == 1) return fmt::format("{:.1f} MHz on the iCE40 HX8K", *rate);
  return fmt::format("{:.1f} MHz on the iCE40 HX8K, the median of {:.1f}", *rate,
                     fmt::join(report.clock_rates, ", "));
}

}  // namespace

std::optional<double> SynthReport::clock_rate() const {
  if (clock_rates.empty()) return std::nullopt;
  std::vector<double> sorted = clock_rates;
  std::sort(sorted.begin(), sorted.end());
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

void print_synth(std::ostream& out, const Fabric& fabric, const SynthReport& report, bool as_json) {
  const bool is_element = report.unit == SynthUnit::element;
  if (as_json) {
    Json object{{"unit", is_element ? "element" : "network"},
                {"elements", element_count(fabric)},
                {"lut4", report.area.lut4},
                {"flip_flops", report.area.flip_flops},
                {"logic_depth", report.area.logic_depth},
                {"gates", report.gates.gates},
                {"gate_depth", report.gates.depth},
                {"fmax_mhz", or_null(report.clock_rate())},
                {"fmax_mhz_by_seed", report.clock_rates}};
    if (report.lockstep) {
      object["lockstep"] = {{"cycles", report.lockstep->cycles},
                            {"mismatches", report.lockstep->mismatches},
                            {"message", or_null(report.lockstep->fault)}};
    }
    return print_json(out, object);
  }
  const char* const element = fabric.has_routers() ? "one router" : "one switch";
  out << describe(fabric) << '\n'
      << aligned({{"unit", is_element ? element : "the network"},
                  {"LUT4", std::to_string(report.area.lut4)},
                  {"flip-flops", std::to_string(report.area.flip_flops)},
                  {"logic depth", counted(report.area.logic_depth, "LUT")},
                  {"gates", fmt::format("{} NAND, NOR and NOT, {} deep", report.gates.gates,
                                        report.gates.depth)},
                  {"clock rate", clock_text(report)}});
  if (!report.lockstep) return;
  out << (report.lockstep->fault ? fmt::format("FAIL: the netlist differs from the model: {}\n",
                                               report.lockstep->fault.value_or(""))
                                 : fmt::format("PASS: model and netlist agree on all {} cycles\n",
                                               report.lockstep->cycles));
}

}  // namespace weft::detail
