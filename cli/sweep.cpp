#include <fmt/format.h>

#include <iostream>
#include <thread>
#include <weft/sweep/sweep_report.hpp>
#include <weft/testbenches/synthesis.hpp>

#include "base/cache_folder.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cluster.hpp"
#include "command.hpp"
#include "formats/description/options.hpp"
#include "progress.hpp"

namespace weft::cli {
namespace {

constexpr std::uint64_t kMostThreads = 1024;

SweepPlan plan_of(const Arguments& arguments) {
  SweepRequest request{arguments.operands, arguments.load_options()};
  for (const Option& option : options())
    request.options[std::string(option.name)] = arguments.all(std::string(option.name));
  request.search = !arguments.has("no-search");
  request.precision = arguments.real("precision").value_or(request.precision);
  return SweepPlan(request);
}

Json area_of(const Fabric& fabric) {
  const auto [each, elements] = element_area(fabric);
  return {{"lut4", each.lut4 * elements}, {"flip_flops", each.flip_flops * elements}};
}

void report(const Arguments& arguments, const SweepResult& sweep) {
  if (sweep.resumed > 0)
    std::cerr << fmt::format("weft: took {} from an interrupted sweep\n",
                             counted(sweep.resumed, "result"));
  for (const Json& design : sweep.designs) {
    if (design["ignored"].empty()) continue;
    std::cerr << fmt::format("weft: ignored or approximated on {}: {}\n",
                             design["design"].get<std::string>(),
                             fmt::join(design["ignored"].get<std::vector<std::string>>(), "; "));
  }
  if (const auto path = arguments.text("csv")) write_file(*path, sweep_csv(sweep));
  if (const auto path = arguments.text("html")) {
    std::vector<std::string> command = arguments.typed;
    command[0] = "weft";
    write_file(*path, sweep_html(sweep, shell_line(command)));
  }
  arguments.json() ? print_sweep_json(std::cout, sweep) : print_sweep_text(std::cout, sweep);
}

int run(const Arguments& arguments) {
  const SweepPlan plan = plan_of(arguments);
  const auto threads = arguments.number("threads");
  require_range("threads", threads.value_or(1), 1, kMostThreads);
  const SweepWorker local = local_worker(plan, area_of);

  SweepOptions options;
  std::optional<Cluster> cluster;
  if (auto ranks = join_ranks()) {
    if (!cluster.emplace(std::move(ranks), local).leads()) return kDone;
    options.workers = cluster->workers();
  }
  const std::size_t cores = cluster ? 1 : std::max(1U, std::thread::hardware_concurrency());
  options.workers.insert(options.workers.end(), threads.value_or(cores), local);
  // A file that cannot be written should show before the work.
  for (const char* flag : {"csv", "html"}) {
    if (const auto path = arguments.text(flag)) const OutputFile trial(*path);
  }

  Progress progress;
  options.area = arguments.has("area");
  options.heat_maps = arguments.text("html").has_value();
  options.journal =
      cache_folder() / "sweeps" / fmt::format("{}-{}.jsonl", WEFT_VERSION, plan.fingerprint);
  options.progress = [&](std::size_t done, std::size_t total) { progress.bar(done, total); };
  const SweepResult sweep = run_sweep(plan, options);
  progress.clear();
  report(arguments, sweep);
  if (std::cout.flush()) std::filesystem::remove(options.journal);
  const bool deadlocked =
      std::any_of(sweep.points.begin(), sweep.points.end(),
                  [](const Json& point) { return point["status"] == "deadlocked"; });
  return deadlocked ? kFaultFound : kDone;
}

}  // namespace

Command sweep_command() {
  return {"sweep",
          "Compare fabrics over options, loads and seeds. An option takes a list, such as 2,4",
          "FABRIC...",
          SweepPlan::kMaxDesigns,
          "  weft sweep mesh:8x8 torus:8x8 omega:64 --html report.html\n"
          "  weft sweep torus:8x8 --vcs 2,4 --load 0.1:0.5:0.1 --seed 1,2,3 --csv runs.csv",
          std::vector<Flag>{
              {"csv", "FILE", "Write a row for each run"},
              {"html", "FILE", "Write a report with charts, in one file"},
              {"area", "", "Add the area of each design, from Yosys"},
              {"precision", "X", "A run ends when its mean latency is known to this share [0.03]"},
              {"no-search", "", "Do not search for the saturation points"},
              {"threads", "N", "Runs at once [the cores; under mpirun, 1 a rank]"}} +
              hardware_flags() + traffic_flags(),
          run};
}

}  // namespace weft::cli
