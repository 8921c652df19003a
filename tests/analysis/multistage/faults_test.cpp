#include <weft/analysis/faults.hpp>

#include "analysis/multistage/plans.hpp"

namespace weft::test {
namespace {

TEST(Faults, ADeadOmegaSwitchLoses2NPairsAndAStuckOneN) {
  const SwitchFabric omega(fabric_of("omega:16"));
  for (const auto& [fault, lost] : {std::pair{"1:2=dead", 32U},
                                    {"3:0=straight", 16U},
                                    {"0:7=exchange", 16U},
                                    {"2:3=lower_broadcast", 16U}}) {
    const RoutePlan plan = plan_pairs(omega, "", fault);
    const std::vector<Pair> pairs = lost_pairs(omega.staged(), plan.faults());
    EXPECT_EQ(pairs.size(), lost) << fault;
    EXPECT_EQ(RoutePlan(omega, pairs, plan.faults()).lost(), pairs);
  }
}

TEST(Faults, ASecondPathGoesRoundADeadInnerSwitch) {
  for (const char* name : {"benes:8", "extra-stage-omega"}) {
    const SwitchFabric fabric(fabric_of(name));
    const RoutePlan plan =
        plan_pairs(fabric, "0:all 1:all 2:all 3:all 4:all 5:all 6:all 7:all", "2:1=dead");
    EXPECT_TRUE(plan.lost().empty());
    EXPECT_TRUE(lost_pairs(fabric.staged(), plan.faults()).empty());
    int detours = 0;
    for (std::size_t pair = 0; pair < 64; ++pair) detours += plan.detoured(pair) ? 1 : 0;
    EXPECT_EQ(detours, 16) << name;
    expect_settings_work(plan);
  }
}

// The first loop of the looping algorithm can start either way, so one outer switch is redundant.
TEST(Faults, BenesStillPassesEveryPermutationWithAnInputSwitchStuck) {
  Random random(6);
  const SwitchFabric benes(fabric_of("benes:16"));
  Faults faults;
  faults.add(benes.staged(), "6:3=exchange");
  for (int trial = 0; trial < 50; ++trial) {
    const RoutePlan plan(benes, pairs_of(random_permutation(16, random)), faults);
    EXPECT_EQ(plan.passes().count, 1U);
    expect_settings_work(plan);
  }
}

}  // namespace
}  // namespace weft::test
