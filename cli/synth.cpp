#include <weft/commands/synth.hpp>

#include "answers.hpp"
#include "progress.hpp"

namespace weft::cli {
namespace {

SynthUnit unit_of(const Arguments& arguments) {
  const std::string name = canonical_name(arguments.text("unit").value_or("element"));
  if (name != "element" && name != "network")
    throw OptionError("unit", quote(name) + " is not a choice; use element or network");
  return name == "element" ? SynthUnit::element : SynthUnit::network;
}

int run(const Arguments& arguments) {
  Progress progress;
  SynthOptions options;
  options.unit = unit_of(arguments);
  options.seeds = arguments.number("seeds").value_or(options.seeds);
  options.lockstep = arguments.has("lockstep");
  options.rtl = arguments.text("rtl").value_or("");
  options.on_step = [&](const std::string& step) { progress.show(step); };
  const SynthResult result = run_synth(arguments.description_or_rtl(), options);
  progress.clear();
  print_answer(arguments, result);
  return result.passed() ? kDone : kFaultFound;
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
