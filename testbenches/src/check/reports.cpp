#include "check/reports.hpp"

#include <fmt/format.h>

#include <weft/formats/json.hpp>
#include <weft/formats/sim_report.hpp>

#include "base/text.hpp"
#include "emit/rtl_flow_files.hpp"

namespace weft::detail {

void print_cosim(std::ostream& out, const Fabric& fabric, const CosimResult& result,
                 const RouteTrace& trace, const std::string& replay, bool as_json) {
  if (as_json) {
    Json json{{"fabric", fabric.topology().name},
              {"check", result.compared == Compared::deliveries ? "delivery" : "cycle"},
              {"cycles", result.cycles},
              {"drain_cycles", result.drain_cycles},
              {"flits_compared", result.flits_compared},
              {"packets_delivered", result.packets_delivered},
              {"mismatches", result.mismatches}};
    if (const auto& mismatch = result.mismatch) {
      json["first_mismatch"] = {
          {"cycle", raw(mismatch->cycle)}, {"element", mismatch->place.element},
          {"port", mismatch->place.port},  {"signal", mismatch->signal},
          {"model", mismatch->model},      {"rtl", mismatch->rtl}};
    }
    if (result.fault) json.update({{"message", *result.fault}, {"replay", replay}});
    if (!trace.findings.empty())
      json["trace"] = {{"sent", trace.sent},
                       {"astray", trace.astray},
                       {"stages", trace.stages},
                       {"findings", trace.findings}};
    print_json(out, json);
    return;
  }
  out << describe(fabric) << '\n';
  if (result.fault) {
    out << fmt::format("FAIL: {} in {}\n", result.mismatch ? "mismatch" : "fault", *result.fault);
    for (const std::string& finding : trace.findings) out << finding << '\n';
    out << fmt::format("Replay it with waves: {}\n", replay);
    return;
  }
  const char* const verdict = result.compared == Compared::links ? "model and RTL agree on"
                              : result.compared == Compared::terminals
                                  ? "model and RTL agree at the terminals on"
                                  : "the RTL delivers rightly on";
  out << fmt::format(
      "PASS: {} all {} cycles, and on {} more to drain.\n{} flits compared; {} packets delivered "
      "once and intact{}.\n",
      verdict, result.cycles, result.drain_cycles, result.flits_compared, result.packets_delivered,
      result.ordered ? ", in order" : "");
}

void print_rtl(std::ostream& out, const RtlDesign& design, const std::filesystem::path& folder,
               const std::vector<std::string>& files, bool as_json) {
  if (as_json) {
    print_json(out, {{"top", design.top},
                     {"files", names_of(design.sources)},
                     {"folder", folder.string()},
                     {"file_list", RtlDesign::kFileList},
                     {"testbench", testbench_top(design)},
                     {"testbench_file_list", kTestbenchList},
                     {"core", design.top + ".core"},
                     {"description", RtlDesign::kDescription}});
    return;
  }
  out << fmt::format(
      "Wrote {} to {}. The top module is {}.\nLint it:  {}\nTest it:  {} && "
      "obj_dir/testbench\nCheck it: {}\n",
      counted(files.size(), "file"), folder.string(), design.top,
      shell_line({"verilator", "--lint-only", "-Wall", "-F", folder / RtlDesign::kFileList}),
      shell_line({"verilator", "--binary", "--assert", "-fno-const-bit-op-tree", "-F",
                  folder / kTestbenchList, "-o", "testbench"}),
      shell_line({"weft", "cosim", "--rtl", folder}));
}

}  // namespace weft::detail
