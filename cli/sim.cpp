#include <iostream>
#include <weft/base/text.hpp>
#include <weft/testbenches/backend_run.hpp>

#include "command.hpp"
#include "progress.hpp"

namespace weft::cli {
namespace {

int run(const Arguments& arguments) {
  const Description description = arguments.description();
  const Fabric fabric = description.fabric();
  Progress progress;
  const BackendChoice choice{canonical_name(arguments.text("backend").value_or("fast")),
                             canonical_name(arguments.text("vector").value_or("")),
                             arguments.waves(), [&] { progress.building(); }};
  try {
    BackendRun run = simulate_on(choice, fabric, description.workload,
                                 {nullptr, [&](std::uint64_t cycles) { progress.cycles(cycles); }});
    progress.clear();
    run.report.ignored = description.ignored();
    arguments.json() ? run.report.print_json(std::cout) : run.report.print_text(std::cout);
    if (!run.waves_note.empty() && !arguments.json()) std::cout << run.waves_note << '\n';
    return run.report.result.status == RunStatus::deadlocked ? kFaultFound : kDone;
  } catch (const OptionError& error) {
    description.blame(error);
  }
}

}  // namespace

Command sim_command() {
  return {
      "sim",
      "Simulate traffic, and report latency and throughput",
      "FABRIC",
      1,
      "  weft sim torus:8x8 --load 0.3\n  weft sim omega:64 --stage-registers --traffic "
      "bit-reverse --backend rtl",
      std::vector<Flag>{
          {"backend", "fast|systemc|rtl", "What runs the fabric; all give the same results [fast]"},
          {"vector", "NAME", "The fast back end's instruction set, such as avx2 [the widest]"}} +
          hardware_flags() + traffic_flags() + wave_flags(),
      run};
}

}  // namespace weft::cli
