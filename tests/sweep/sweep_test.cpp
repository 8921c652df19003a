#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <weft/sim/simulation.hpp>
#include <weft/sweep/sweep_report.hpp>

#include "base/files.hpp"
#include "formats/text/text_file.hpp"
#include "support/support.hpp"
#include "sweep/saturation.hpp"

namespace weft::test {
namespace {

using ::testing::Not;

std::vector<std::string> labels(const SweepPlan& plan) {
  std::vector<std::string> found;
  found.reserve(plan.designs.size());
  for (const Design& design : plan.designs) found.push_back(design.label());
  return found;
}

TEST(SweepPlan, CrossesFabricsWithTheOptionsThatMatterToThem) {
  const SweepPlan plan({{"mesh:{2,4}x2", "omega:4"},
                        {},
                        {{"vcs", {"1,2"}},
                         {"depth", {"4"}},
                         {"load", {"0.1:0.3:0.1", "0.05,0.2"}},
                         {"seed", {"{1..3}"}}}});
  EXPECT_THAT(labels(plan), ElementsAre("mesh:2x2 vcs=1", "mesh:2x2 vcs=2", "mesh:4x2 vcs=1",
                                        "mesh:4x2 vcs=2", "omega:4"));
  EXPECT_EQ(plan.designs[3].fabric.vcs(), 2U);
  EXPECT_EQ(plan.designs[3].fabric.hardware().depth, 4U);
  EXPECT_THAT(plan.loads, ElementsAre(0.05, 0.1, 0.2, 0.3));
  EXPECT_THAT(plan.seeds, ElementsAre(1, 2, 3));
  EXPECT_THAT(labels(SweepPlan({{"ring:4"}, {}, {{"traffic", {"1,0,3,2,tornado"}}}})),
              ElementsAre("ring:4 traffic=1,0,3,2", "ring:4 traffic=tornado"));
}

TEST(SweepPlan, RefusesBeforeAnythingRuns) {
  const auto error = [](const std::string& option, const std::string& value) {
    return error_of([&] { SweepPlan({{"torus:4x4"}, {}, {{option, {value}}}}); });
  };
  for (const char* load : {"0", "nan", "0.5:0.1:0.1", "0.1:0.9:0", "0.1:0.9", "0.1:1:1e-9", "2"})
    EXPECT_THAT(error("load", load), HasSubstr("--load")) << load;
  EXPECT_THAT(error("vcs", "2,1"), HasSubstr("deadlock"));
  EXPECT_THAT(error("depth", "4,,8"), HasSubstr("empty"));
  EXPECT_THAT(error_of([] {
                SweepPlan({{"ring:4"}, {}, {{"depth", {"{1..999}"}}, {"vcs", {"{2..16}"}}}});
              }),
              HasSubstr("limit"));
}

// One FIFO an input saturates a crossbar at known loads, and a permutation at its busiest link.
TEST(Saturation, IsFoundWhereTheoryPutsIt) {
  for (const auto& [text, expected] : {std::pair{"crossbar:2 vcs=1 packet-flits=1", 0.75},
                                       {"crossbar:8 vcs=1 packet-flits=1", 0.6184},
                                       {"mesh:4x4 traffic=transpose", 1.0 / 3},
                                       {"bus:10", 0.1}}) {
    const Description description = described(text);
    const double bound = load_bound(description).value();
    EXPECT_NEAR(find_saturation(description.fabric(), description.workload, bound).load, expected,
                0.03 * expected)
        << text;
  }
  EXPECT_DOUBLE_EQ(load_bound(described("mesh:8x8")).value(), 4.0 / 8);
  EXPECT_FALSE(load_bound(described("mesh:8x8 routing=adaptive")));
}

const SweepRequest kSmall{{"mesh:3x3", "omega:8"}, {}, {{"cycles", {"500"}}, {"seed", {"4,5"}}}};

TEST(Sweep, GivesWhatSingleRunsGiveOnAnyNumberOfThreads) {
  const SweepPlan plan(kSmall);
  const SweepResult alone = run_sweep(plan, {{local_worker(plan)}});
  EXPECT_EQ(run_sweep(plan, {std::vector(5, local_worker(plan))}).points, alone.points);
  ASSERT_EQ(alone.points.size(), 2U * 10 * 2);
  for (const Json& point : alone.points) {
    const Description single =
        described(fmt::format("{} cycles=500 load={} seed={}", point["fabric"].get<std::string>(),
                              dump(point["load"]), dump(point["seed"])));
    EXPECT_EQ(point["digest"],
              fmt::format("{:016x}", simulate(single.fabric(), single.workload).digest));
  }
}

TEST(Sweep, GoesOnAfterAnInterruptionWithNothingLost) {
  const ScratchFolder folder;
  const SweepPlan plan(kSmall);
  int runs = 0;
  int budget = 17;
  const SweepOptions options{{[&](const Json& task) {
                               if (runs == budget) throw InputError("interrupted");
                               ++runs;
                               return local_worker(plan)(task);
                             }},
                             false,
                             false,
                             folder / "journal"};
  EXPECT_EQ(error_of([&] { run_sweep(plan, options); }), "interrupted");
  write_file(options.journal, read_text_file(options.journal) + R"([{"kind":"poi)");
  budget = -1;
  const SweepResult resumed = run_sweep(plan, options);
  EXPECT_EQ(resumed.resumed, 17U);
  EXPECT_EQ(runs, 2 + 40);
  EXPECT_EQ(sweep_csv(resumed), sweep_csv(run_sweep(plan)));
}

TEST(Sweep, ResultsOfOtherInputsAreNotResumed) {
  const ScratchFolder folder;
  const auto fingerprint = [&](const std::string& depth) {
    return SweepPlan({{folder / "net.toml"}, {}, {{"depth", {depth}}}}).fingerprint;
  };
  write_file(folder / "net.toml", "topology = 'ring:4'");
  const std::string first = fingerprint("4");
  EXPECT_EQ(fingerprint("4"), first);
  EXPECT_NE(fingerprint("5"), first);
  write_file(folder / "net.toml", "topology = 'ring:4'\ntraffic = 'tornado'");
  EXPECT_NE(fingerprint("4"), first);
}

TEST(SweepCommand, AKilledRunIsResumed) {
  const ScratchFolder folder;
  const std::string sweep =
      "weft sweep mesh:8x8 --no-search --load 0.1 --seed {1..12} --cycles 1e5 --json";
  const std::string quoted = replaced(sweep, "{1..12}", "'{1..12}'");
  const Ran ran = type_in(
      folder, fmt::format("export WEFT_CACHE=cache; {0} --threads 1 >/dev/null & "
                          "until grep -qs digest cache/sweeps/*; do sleep 0.01; done; kill -9 $!; "
                          "wait; {0} >resumed; {0} >whole; cmp resumed whole && rmdir cache/sweeps",
                          quoted));
  EXPECT_EQ(ran.status, 0) << ran.output;
  EXPECT_EQ(occurrences(ran.output, "from an interrupted sweep"), 1) << ran.output;
}

TEST(SweepCommand, RanksGiveTheSameResults) {
  if (!std::filesystem::exists(std::filesystem::path(WEFT_COMMAND).parent_path() / "weft-mpi.so"))
    GTEST_SKIP() << "built without Open MPI";
  const ScratchFolder folder;
  // Open MPI does not free all that it allocates.
  const std::string mpirun = fmt::format(
      "ASAN_OPTIONS=detect_leaks=0 mpirun {} --oversubscribe --mca btl self,vader -np 3",
      geteuid() == 0 ? "--allow-run-as-root" : "");
  const Ran ran = type_in(
      folder, fmt::format("{0} {1} --csv spread.csv >spread && {1} --csv alone.csv >alone && "
                          "cmp spread alone && cmp spread.csv alone.csv && wc -l <alone.csv",
                          mpirun, "weft sweep mesh:3x3 omega:8 --cycles 2000 --json"));
  EXPECT_EQ(ran.status, 0) << ran.output;
  EXPECT_THAT(ran.output, HasSubstr("21\n"));
  const Ran failed = type_in(folder, mpirun + " weft sweep omega:8 --control stage --load 0.1,0.2");
  EXPECT_EQ(failed.status, 2);
  EXPECT_EQ(occurrences(failed.output, "can only carry a permutation"), 1) << failed.output;
}

TEST(SweepCommand, AreaIsThatOfAnElementTimesTheirNumber) {
  const ScratchFolder folder;
  const Json one =
      Json::parse(type_in(folder, "weft synth omega:4 --width 8 --seeds 0 --json").output);
  const Json sweep = Json::parse(
      type_in(folder, "weft sweep omega:4 --width 8,16 --load 0.1 --no-search --area --json")
          .output);
  EXPECT_EQ(sweep["points"][0]["lut4"], 4 * one["lut4"].get<int>());
  EXPECT_EQ(sweep["saturation"][0]["flip_flops"], 4 * one["flip_flops"].get<int>());
  EXPECT_GT(sweep["points"][1]["lut4"], sweep["points"][0]["lut4"]);
}

TEST(SweepCommand, ABrowserDrawsThePageAndUsersTextStaysText) {
  const ScratchFolder folder;
  const std::string name = "=<img src=x><!--<script>\"&.toml";
  write_file(folder / name, "topology = 'torus:4x4'");
  const Ran swept = type_in(
      folder,
      fmt::format("weft sweep '{}' omega:8 --cycles 2000 --html page.html --csv runs.csv", name));
  ASSERT_EQ(swept.status, 0) << swept.output;
  EXPECT_THAT(read_text_file(folder / "runs.csv"),
              HasSubstr(R"("'=<img src=x><!--<script>""&.toml")"));

  const Ran browser = type_in(
      folder, fmt::format("chromium --headless {} --disable-gpu --disable-quic --no-first-run "
                          "--disable-background-networking --disable-component-update "
                          "--disable-sync --user-data-dir=profile --enable-logging=stderr "
                          "--dump-dom page.html",
                          geteuid() == 0 ? "--no-sandbox" : ""));
  EXPECT_THAT(browser.output, Not(HasSubstr("CONSOLE")));
  const std::size_t start = browser.output.find("<main>");
  ASSERT_NE(start, std::string::npos) << browser.output;
  const std::string page = browser.output.substr(start, browser.output.find("</main>") - start);
  // The chart library sizes each canvas that it draws on.
  EXPECT_EQ(occurrences(page, "box-sizing: border-box"), 2 + 2 * 2);
  EXPECT_EQ(occurrences(page, "<img"), 2);
  EXPECT_THAT(page, AllOf(HasSubstr("<td>=&lt;img src=x&gt;"), HasSubstr("<th>analytic bound</th>"),
                          HasSubstr("--html page.html"), HasSubstr("All 20 runs")));
}

}  // namespace
}  // namespace weft::test
