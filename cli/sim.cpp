#include <iostream>
#include <weft/sim/fast_backend.hpp>

#include "base/text.hpp"
#include "check/backend_run.hpp"
#include "command.hpp"
#include "formats/traces/csv_trace.hpp"
#include "progress.hpp"

namespace weft::cli {
namespace {

SimOptions options_of(const Arguments& arguments) {
  SimOptions options;
  options.precision = arguments.real("precision").value_or(options.precision);
  options.link_use = arguments.has("link-use");
  options.stalls = arguments.has("stalls");
  options.journey = arguments.number("journey");
  const std::uint64_t threads = arguments.number("threads").value_or(1);
  require_range("threads", threads, 1, FastOptions::kMaxThreads);
  options.threads = threads;
  return options;
}

int run(const Arguments& arguments) {
  const Description description = arguments.description();
  const Fabric fabric = description.fabric();
  Progress progress;
  const BackendChoice choice{canonical_name(arguments.text("backend").value_or("fast")),
                             canonical_name(arguments.text("vector").value_or("")),
                             arguments.waves(), [&] { progress.building(); }};
  SimOptions options = options_of(arguments);
  options.progress = [&](std::uint64_t cycles) { progress.cycles(cycles); };
  std::optional<TraceWriter> trace;
  if (const auto path = arguments.text("record")) {
    trace.emplace(*path, fabric);
    options.on_offer = [&](Cycle cycle, auto packets) { trace->write(cycle, packets); };
  }
  try {
    BackendRun run = simulate_on(choice, fabric, description.workload, options);
    const SimResult& result = run.report.result;
    if (trace) trace->finish(result.warmup + result.cycles);
    progress.clear();
    run.report.ignored = description.ignored();
    arguments.json() ? run.report.print_json(std::cout) : run.report.print_text(std::cout);
    if (!run.waves_note.empty() && !arguments.json()) std::cout << run.waves_note << '\n';
    if (options.journey && !result.journey)
      std::cerr << fmt::format("weft: no packet {} was sent; ids count from 0\n", *options.journey);
    return result.status == RunStatus::deadlocked ? kFaultFound : kDone;
  } catch (const OptionError& error) {
    description.blame(error);
  }
}

}  // namespace

Command sim_command() {
  return {
      "sim",
      "Simulate traffic, a trace or a collective, and report latency and throughput",
      "FABRIC",
      1,
      "  weft sim torus:8x8 --load 0.3\n  weft sim omega:64 --stage-registers --traffic "
      "bit-reverse --backend rtl\n  weft sim mesh:8x8 --trace app.tra.bz2 --stalls\n  weft sim "
      "dgx-1 --collective all-reduce",
      std::vector<Flag>{
          {"backend", "fast|systemc|rtl", "What runs the fabric; all give the same results [fast]"},
          {"vector", "NAME", "The fast back end's instruction set, such as avx2 [the widest]"},
          {"threads", "N",
           "Threads that share the routers of a large network; the results are the same [1]"},
          {"precision", "X", "Run until the mean latency is known to this share of itself [0.01]"},
          {"record", "FILE", "Write the run's packets as a CSV trace, which --trace replays"},
          {"link-use", "", "Measure the use of every link"},
          {"stalls", "", "Count the cycles that flits stall, by cause"},
          {"journey", "ID", "Follow one packet from router to router"}} +
          hardware_flags() + traffic_flags() + wave_flags(),
      run};
}

}  // namespace weft::cli
