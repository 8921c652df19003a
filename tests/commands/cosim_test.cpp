// `weft cosim` on a switch with planted bugs, which the top of switch.v lists.
#include <fmt/core.h>

#include "formats/text/json.hpp"
#include "testbenches/flow.hpp"

namespace weft::test {
namespace {

using ::testing::Not;

class CosimCommand : public Flow {
 protected:
  void plant(int bug) {
    run("cp '" WEFT_SOURCE_DIR "'/tests/testbenches/data/switch.* .");
    edit("switch.toml", "BUG=4", fmt::format("BUG={}", bug));
  }
  Json cosim(const std::string& options, int status) {
    return Json::parse(run("weft cosim --map switch.toml --json " + options, status));
  }
  // Replays a fault, and the replay too, which must then ask for nothing new.
  void expect_to_replay(const Json& fault) {
    const std::string line = fault["replay"];
    const Json again = Json::parse(run(line + " --json", 1));
    EXPECT_EQ(again["message"], fault["message"]);
    EXPECT_EQ(again["replay"], line);
    EXPECT_THAT(read_file(folder / "mismatch.vcd"), HasSubstr("$enddefinitions"));
  }
};

TEST_F(CosimCommand, PassesASoundSwitchFromEveryStart) {
  plant(0);
  for (const char* check : {"--check cycle", "--check delivery"})
    EXPECT_EQ(cosim(check, 0)["short_runs_passed"], 9);
}

TEST_F(CosimCommand, FailsARegisterWithoutAResetWithEverySeed) {
  plant(4);
  for (int seed = 1; seed <= 4; ++seed) {
    for (const char* check : {"cycle", "delivery"}) {
      const Json json = cosim(fmt::format("--seed {} --check {} --cycles 300", seed, check), 1);
      EXPECT_THAT(json["passes_with_registers"], ::testing::Contains("zeros"));
      if (seed == 1) expect_to_replay(json);
    }
  }
}

// Only one of the sixteen values of this register does harm, and it is neither all zeros nor all
// ones.
TEST_F(CosimCommand, DealsRegistersOtherValuesWithEachSeedAndReplaysThem) {
  plant(0);
  edit("switch.v",
       "wire [1:0] rdy=", "reg [3:0] junk; always @(posedge aclk) junk<=junk; wire [1:0] rdy=");
  edit("switch.v", "assign o1_eop=e[1];", "assign o1_eop=e[1]^(junk==4'b0110);");
  int faults = 0;
  constexpr int kSeeds = 12;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    const Ran ran = type_in(
        folder, fmt::format("weft cosim --map switch.toml --json --cycles 100 --seed {}", seed));
    if (ran.status == 0) continue;
    const Json json = Json::parse(ran.output);
    EXPECT_EQ(json["registers"], "random");
    if (faults++ == 0) expect_to_replay(json);
  }
  EXPECT_GT(faults, 0);
  EXPECT_LT(faults, kSeeds);
}

TEST_F(CosimCommand, EnforcesTheRulesOfStreamsByDelivery) {
  plant(5);
  for (const char* stalls : {"", "--stall 0"}) {
    EXPECT_THAT(cosim(std::string("--check delivery ") + stalls, 1)["message"],
                HasSubstr("output 0 breaks the rules of a stream"));
  }
  plant(6);
  EXPECT_THAT(cosim("--check delivery", 1)["message"], HasSubstr("changed while it was stalled"));
}

TEST_F(CosimCommand, BlamesNoCauseThatTheRunLacked) {
  plant(3);
  EXPECT_THAT(
      run("weft cosim --map switch.toml --stall 0 --packet-flits 1 --traffic identity --load 0.5",
          1),
      AllOf(HasSubstr("data is"), Not(HasSubstr("needs")), Not(HasSubstr("reset"))));
}

}  // namespace
}  // namespace weft::test
