#include <fmt/core.h>

#include <set>
#include <weft/analysis/route_plan.hpp>

#include "analysis/multistage/plans.hpp"
#include "topology/permutation_text.hpp"

namespace weft::test {
namespace {

RoutePlan plan_permutation(const Fabric& fabric, const std::string& permutation) {
  return {fabric, pairs_of(parse_permutation(permutation, fabric.terminals()))};
}

// After k stages of an Omega network, a path is on the line made of the last n - k bits of its
// source and the first k bits of its destination.
bool share_an_omega_line(Pair one, Pair other, std::uint32_t bits) {
  const auto line = [&](Pair pair, std::uint32_t k) {
    return (raw(pair.source) << bits | raw(pair.destination)) >> (bits - k) & ((1U << bits) - 1);
  };
  for (std::uint32_t k = 1; k <= bits; ++k) {
    if (one.source != other.source && line(one, k) == line(other, k)) return true;
  }
  return false;
}

bool splits_into(const std::vector<Pair>& pairs, std::uint32_t bits, std::uint32_t passes,
                 std::vector<std::uint32_t>& chosen) {
  if (chosen.size() == pairs.size()) return true;
  for (std::uint32_t pass = 0; pass < passes; ++pass) {
    bool free = true;
    for (std::size_t i = 0; i < chosen.size(); ++i)
      free =
          free && (chosen[i] != pass || !share_an_omega_line(pairs[i], pairs[chosen.size()], bits));
    chosen.push_back(pass);
    if (free && splits_into(pairs, bits, passes, chosen)) return true;
    chosen.pop_back();
  }
  return false;
}

TEST(RoutePlan, GivesTheTextbookTableAndItsOneConflict) {
  const RoutePlan plan = plan_pairs(fabric_of("omega:8"), "0b101:0b011 0b011:0b010");
  const auto row = [&](std::size_t pair) {
    std::string text = fmt::format("{:03b}", plan.xor_tag(pair));
    for (std::uint32_t column = 0; column < 3; ++column) {
      const Crossing at = plan.paths().at(column, pair);
      text +=
          fmt::format(" | {} {} {:03b}", at.switch_number(), to_string(plan.state(column, pair)),
                      plan.network().line(column, at.out()));
    }
    return text;
  };
  EXPECT_EQ(row(0), "110 | 1 exchange 010 | 2 exchange 101 | 1 straight 011");
  EXPECT_EQ(row(1), "001 | 3 straight 110 | 2 straight 101 | 1 exchange 010");
  EXPECT_THAT(plan.conflicts(), ElementsAre(SwitchPlace{plan.network().column_of_stage(1), 2}));
}

TEST(RoutePlan, CountsThePermutationsOfEightThatPassAtOnce) {
  for (const std::string& name : staged_families(3)) {
    const SwitchFabric fabric(fabric_of(name));
    Permutation permutation = identity(8);
    int passing = 0;
    do {
      passing += RoutePlan(fabric, pairs_of(permutation)).conflicts().empty() ? 1 : 0;
    } while (std::next_permutation(permutation.begin(), permutation.end()));
    EXPECT_EQ(passing, name == "benes:8" ? 40320 : 4096) << name;
  }
}

TEST(RoutePlan, FindsTheKnownNumbersOfOmegaPasses) {
  const std::vector<std::tuple<const char*, const char*, std::uint32_t>> cases{
      {"omega:8", "(0 7 6 4 2)(1 3)", 1}, {"omega:8", "(0 6 4 7 3)(1 5)", 2},
      {"omega:8", "bit-reverse", 2},      {"omega:16", "bit-reverse", 4},
      {"omega:32", "bit-reverse", 4},     {"omega:8", "shuffle", 2},
      {"omega:32", "shuffle", 2},         {"omega:4096", "bit-reverse", 64}};
  for (const auto& [name, permutation, passes] : cases) {
    const RoutePlan plan = plan_permutation(fabric_of(name), permutation);
    EXPECT_EQ(plan.passes().count, passes) << name << permutation;
    EXPECT_TRUE(plan.passes().proven());
    expect_settings_work(plan);
  }
  for (int shift = 0; shift < 32; ++shift)
    EXPECT_EQ(
        plan_permutation(fabric_of("omega:32"), fmt::format("shift+{}", shift)).passes().count, 1U);
}

TEST(RoutePlan, AllStraightIsTheIdentityAndAllExchangeTheComplement) {
  const SwitchFabric omega(fabric_of("omega:16"));
  EXPECT_EQ(RoutePlan(omega, Settings(32, SwitchState::straight)).permutation(), identity(16));
  EXPECT_EQ(RoutePlan(omega, Settings(32, SwitchState::exchange)).permutation(),
            parse_permutation("bit-complement", 16));
}

TEST(RoutePlan, PassesAreTheFewestThatBruteForceFinds) {
  Random random(2);
  const SwitchFabric omega(fabric_of("omega:16"));
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<Pair> pairs = pairs_of(random_permutation(16, random));
    for (int i = 0; i < trial % 4; ++i)
      pairs[random.below(16)] = {Node{random.below(16)}, Node{random.below(16)}};
    const RoutePlan plan(omega, pairs);
    std::uint32_t fewest = 1;
    for (std::vector<std::uint32_t> chosen; !splits_into(plan.pairs(), 4, fewest, chosen);)
      ++fewest;
    EXPECT_EQ(plan.passes().count, fewest);
    EXPECT_TRUE(plan.passes().proven());
    expect_settings_work(plan);
  }
}

TEST(RoutePlan, StageControlNeedsAPassForEachXorTag) {
  const RoutePlan plan = plan_permutation(fabric_of("cube:8 control=stage"), "shift+1");
  EXPECT_EQ(plan.passes().count, 3U);
  EXPECT_TRUE(plan.passes().proven());
  expect_settings_work(plan);
}

TEST(RoutePlan, BenesPassesAnyPermutationAtOnce) {
  Random random(3);
  for (std::uint32_t ports = 2; ports <= 2048; ports *= 2) {
    const SwitchFabric benes(fabric_of(fmt::format("benes:{}", ports)));
    const Permutation permutation = random_permutation(ports, random);
    EXPECT_EQ(RoutePlan(benes, settings_for(benes, permutation).value()).permutation(),
              permutation);
  }
}

TEST(RoutePlan, FindsOnePassForWhateverSomeSettingsConnect) {
  Random random(4);
  for (const char* name :
       {"omega:16", "cube:16", "baseline:8", "benes:8", "benes:16", "extra-stage-omega"}) {
    const SwitchFabric fabric(fabric_of(name));
    for (int trial = 0; trial < 100; ++trial) {
      Settings settings(fabric.staged().switches());
      for (SwitchState& state : settings)
        state = static_cast<SwitchState>(random.below(random.chance(0.4) ? 4 : 2));
      const RoutePlan plan(fabric, RoutePlan(fabric, settings).pairs());
      ASSERT_EQ(plan.passes().count, 1U) << name << trial;
      expect_settings_work(plan);
    }
  }
}

TEST(RoutePlan, ASubcubeHasABroadcastTagAndOtherSetsHaveNone) {
  const RoutePlan plan = plan_pairs(fabric_of("omega:8"), "2:0b1xx 1:0,3");
  ASSERT_EQ(plan.broadcast_tags().size(), 1U);
  EXPECT_EQ(plan.broadcast_tags()[0].mask, 0b011U);
  EXPECT_EQ(plan.broadcast_tags()[0].xor_tag, 0b110U);
  EXPECT_EQ(plan_pairs(fabric_of("omega:8"), "0:all").state(0, 0), SwitchState::upper_broadcast);
  EXPECT_EQ(plan_pairs(fabric_of("omega:8"), "7:all").state(0, 0), SwitchState::lower_broadcast);
}

}  // namespace
}  // namespace weft::test
