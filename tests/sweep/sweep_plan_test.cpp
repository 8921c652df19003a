#include <weft/sweep/sweep_plan.hpp>

#include "base/files.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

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

}  // namespace
}  // namespace weft::test
