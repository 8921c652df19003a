// The staged RTL against theory, with no model in between.
#include <weft/systemc/systemc_circuit.hpp>
#include <weft/testbenches/rtl_circuit.hpp>

#include "check/route_check.hpp"
#include "emit/assertions.hpp"
#include "formats/text/pairs_text.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

// These tests build many networks whole, to check their wiring; lock-step runs the assertions.
class Rtl {
 public:
  explicit Rtl(const std::string& text)
      : fabric(fabric_of(text)),
        circuit(make_rtl_circuit(fabric, {without_assertions(emit_rtl(fabric)),
                                          RtlOptions::Build::flat,
                                          false,
                                          {},
                                          false,
                                          {},
                                          true})) {
    for (LinkState& output : pins_.outputs) output.back = 1;
  }

  void offer(std::uint32_t input, Tag tag, std::uint32_t mask = 0) {
    pins_.inputs[input] = {1, 0, {.last = true, .mask = mask, .tag = tag, .data = {input}}};
  }

  // Runs until every flit has gone in. Gives, for each cycle, the source that each output saw.
  std::vector<std::vector<std::uint32_t>> run() {
    std::vector<std::vector<std::uint32_t>> cycles;
    while (cycles.size() < 100 &&
           std::any_of(pins_.inputs.begin(), pins_.inputs.end(),
                       [](const LinkState& input) { return input.valid != 0; })) {
      circuit->settle(pins_);
      auto& seen = cycles.emplace_back();
      for (const LinkState& output : pins_.outputs)
        seen.push_back(output.valid != 0 ? output.flit.data[0] : kNothing);
      for (LinkState& input : pins_.inputs) input.valid = input.moves() ? 0 : input.valid;
      circuit->clock();
    }
    return cycles;
  }

  static constexpr std::uint32_t kNothing = 999;
  Fabric fabric;
  std::unique_ptr<RtlCircuit> circuit;

 private:
  Snapshot pins_{fabric};
};

TEST(OmegaRtl, PassesExactly4096OfThe40320Permutations) {
  Rtl rtl("omega:8");
  Permutation permutation = identity(8);
  int passing = 0;
  do {
    for (std::uint32_t input = 0; input < 8; ++input) rtl.offer(input, permutation[input]);
    const auto cycles = rtl.run();
    if (cycles.size() > 1) continue;
    ASSERT_EQ(cycles[0], inverse(permutation));
    ++passing;
  } while (std::next_permutation(permutation.begin(), permutation.end()));
  EXPECT_EQ(passing, 4096);
}

TEST(OmegaRtl, ABroadcastTagFromEveryInputReachesAllOutputs) {
  Rtl rtl("omega:8 broadcast");
  for (std::uint32_t input = 0; input < 8; ++input) {
    rtl.offer(input, 0, 0b111);
    EXPECT_THAT(rtl.run(), ElementsAre(std::vector(8, Rtl::kNothing), std::vector(8, input)));
  }
}

TEST(OmegaRtl, BroadcastStatesFromEveryInputReachAllOutputs) {
  Rtl rtl("omega:8 control=switch");
  for (std::uint32_t input = 0; input < 8; ++input) {
    // A path enters stage i on the port that bit i of its source gives.
    Settings settings;
    for (const std::uint32_t stage : {2, 1, 0}) {
      settings.insert(
          settings.end(), 4,
          (input >> stage & 1) != 0 ? SwitchState::lower_broadcast : SwitchState::upper_broadcast);
    }
    rtl.circuit->set_switches(settings);
    for (std::uint32_t any = 0; any < 8; ++any) rtl.offer(any, 0);
    EXPECT_THAT(rtl.run(), ElementsAre(std::vector(8, input)));
  }
}

class FamilyRtl : public ::testing::TestWithParam<std::uint32_t> {};

TEST_P(FamilyRtl, DeliversEverySourceToEveryDestination) {
  for (const std::string& name : staged_families(GetParam())) {
    Rtl rtl(name);
    const std::uint32_t ports = rtl.fabric.terminals();
    for (std::uint32_t pair = 0; pair < ports * ports; ++pair) {
      // In a Beneš network the stages before the middle may go either way.
      rtl.offer(pair / ports,
                name.starts_with("benes") ? mix(pair) << GetParam() | pair % ports : pair % ports);
      std::vector expected(ports, Rtl::kNothing);
      expected[pair % ports] = pair / ports;
      ASSERT_THAT(rtl.run(), ElementsAre(expected)) << name;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Bits, FamilyRtl, ::testing::Range(1U, 7U));

RouteCheck check(const RoutePlan& plan, const std::string& before = "",
                 const std::string& after = "") {
  const Fabric fabric = fabric_for_plan(plan);
  RtlDesign design = emit_rtl(fabric);
  if (!before.empty())
    design.sources.back().text = replaced(design.sources.back().text, before, after);
  return check_plan(
      plan, fabric, *make_systemc_circuit(fabric),
      *make_rtl_circuit(fabric,
                        {design, RtlOptions::Build::automatic, false, {}, false, {}, true}));
}

TEST(RouteCheck, TheRtlCarriesRandomPlans) {
  Random random(9);
  for (const char* name :
       {"omega:8", "omega:8 stage-registers", "benes:8", "cube:8 control=shift"}) {
    const Fabric fabric = fabric_of(name);
    for (std::uint32_t trial = 0; trial < 12; ++trial) {
      std::vector<Pair> pairs = pairs_of(random_permutation(8, random));
      if (trial % 2 == 1) pairs[0].source = pairs[1].source = pairs[2].source;
      Faults faults;
      if (trial % 3 == 2)
        faults.add({1, random.below(4)}, static_cast<SwitchState>(random.below(4)));
      const RouteCheck result = check(RoutePlan(fabric, pairs, faults));
      EXPECT_EQ(result.fault, std::nullopt) << name << trial;
      EXPECT_GT(result.flits_compared, 0U);
    }
  }
}

TEST(RouteCheck, SeesRtlThatReadsTheWrongTagBit) {
  const Fabric omega = fabric_of("omega:8");
  const RouteCheck result = check(RoutePlan(omega, parse_pairs(omega.topology(), "5:3")),
                                  "{8'd0, 8'd1, 8'd2}", "{8'd0, 8'd2, 8'd2}");
  EXPECT_THAT(result.fault.value_or("none"), HasSubstr("stage 1 switch 2"));
}

}  // namespace
}  // namespace weft::test
