#include <fmt/core.h>

#include <sstream>
#include <weft/sim/simulation.hpp>
#include <weft/sweep/sweep_report.hpp>

#include "base/files.hpp"
#include "formats/text/text_file.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

std::string json_of(const SweepResult& sweep) {
  std::ostringstream out;
  print_json(out, sweep);
  return out.str();
}

const SweepRequest kSmall{{"mesh:3x3", "omega:8"}, {}, {{"cycles", {"500"}}, {"seed", {"4,5"}}}};

TEST(Sweep, GivesWhatSingleRunsGiveOnAnyNumberOfThreads) {
  const SweepPlan plan(kSmall);
  const SweepResult alone = run_sweep(plan, {.threads = 1});
  EXPECT_EQ(json_of(run_sweep(plan, {.threads = 5})), json_of(alone));
  ASSERT_EQ(alone.designs.size(), 2U);
  for (const DesignResult& found : alone.designs) {
    ASSERT_EQ(found.points.size(), 12U * 2);
    for (const SweepPoint& point : found.points) {
      const Description single = described(fmt::format(
          "{} cycles=500 load={} seed={}", found.design.name, point.load.value(), point.seed));
      EXPECT_EQ(point.result.digest, simulate(single.fabric(), single.workload).digest);
    }
  }
}

TEST(Sweep, EveryFigureSurvivesTheJournal) {
  const ScratchFolder folder;
  for (const SweepRequest& request :
       {SweepRequest{{"omega:8"}, {}, {{"load", {"0.2,1"}}, {"on-conflict", {"drop,retry"}}}},
        SweepRequest{{"mesh:2x2"}, {}, {{"load", {"0.2"}}, {"reply-flits", {"2"}}}},
        SweepRequest{{"ring:4"}, {}, {{"collective", {"all-reduce"}}}}}) {
    const SweepPlan plan(request);
    const SweepOptions options{
        .threads = 1, .heat_maps = true, .journal = folder / plan.fingerprint};
    const SweepResult first = run_sweep(plan, options);
    const SweepResult second = run_sweep(plan, options);
    EXPECT_GE(second.resumed, second.designs[0].points.size());
    EXPECT_EQ(sweep_html(second, ""), sweep_html(first, ""));
  }
}

TEST(Sweep, GoesOnAfterAnInterruptionWithNothingLost) {
  const ScratchFolder folder;
  const SweepPlan plan(kSmall);
  int runs = 0;
  int budget = 17;
  const SweepWorker worker = [&](const SweepTask& task) {
    if (runs == budget) throw InputError("interrupted");
    ++runs;
    return local_worker(plan)(task);
  };
  const SweepOptions options{.workers = {worker}, .journal = folder / "journal"};
  EXPECT_EQ(error_of([&] { run_sweep(plan, options); }), "interrupted");
  const std::string journal = read_text_file(options.journal);
  write_file(options.journal, journal.substr(0, journal.size() - 9));
  budget = -1;
  const SweepResult resumed = run_sweep(plan, options);
  EXPECT_EQ(resumed.resumed, 16U);
  EXPECT_EQ(runs, 2 + 48 + 1);
  EXPECT_EQ(sweep_csv(resumed), sweep_csv(run_sweep(plan)));
}

}  // namespace
}  // namespace weft::test
