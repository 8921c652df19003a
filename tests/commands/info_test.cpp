#include <weft/commands/info.hpp>

#include "base/files.hpp"
#include "formats/text/json.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(RunInfo, GivesTheFiguresAndListsNeighborsOfLargeNetworksOnRequest) {
  const InfoResult::Entry ring = run_info(described("ring:6 concentration=2")).fabrics.at(0);
  EXPECT_EQ(std::tuple(ring.metrics.routers, ring.metrics.terminals, ring.metrics.diameter),
            std::tuple(6U, 12U, 3U));
  EXPECT_THAT(ring.neighbors.value()[0], ElementsAre(1, 5));
  EXPECT_FALSE(run_info(described("ring:300")).fabrics.at(0).neighbors);
  EXPECT_TRUE(run_info(described("ring:300"), {true}).fabrics.at(0).neighbors);
}

TEST(InfoCommand, SaysRoutersAndTerminals) {
  const ScratchFolder folder;
  EXPECT_THAT(type_in(folder, "weft info mesh:4x4 --concentration 4").output,
              AllOf(::testing::ContainsRegex("routers +16\nterminals +64\n"),
                    ::testing::Not(HasSubstr("node"))));
  EXPECT_THAT(type_in(folder, "weft info fattree:4,2").output,
              HasSubstr("between distinct terminals"));
}

TEST(InfoCommand, ItsTableKeepsTheNamesThatWereTyped) {
  const ScratchFolder folder;
  write_file(folder / "x{1}.toml", "topology = \"ring:5\"\nconcentration = 2\n");
  write_file(folder / "x1.toml", "topology = \"ring:7\"\n");
  EXPECT_THAT(type_in(folder, "weft info 'x{1}.toml' cosmic-cube 'ring:{3..4}'").output,
              ::testing::ContainsRegex(
                  "\nx.1..toml +5 +10 .*\ncosmic-cube +64 .*\nring:3 +3 .*\nring:4 +4 "));
  const Json json = Json::parse(type_in(folder, "weft info cosmic-cube --json").output);
  EXPECT_EQ(json["name"], "cosmic-cube");
  EXPECT_EQ(json["fabric"], "hypercube:6");
}

TEST(InfoCommand, APictureHoldsOneFabric) {
  const ScratchFolder folder;
  const Ran ran = type_in(folder, "weft info ring:4 ring:5 --dot rings.dot");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.output, HasSubstr("--dot: a file holds one fabric"));
  EXPECT_FALSE(std::filesystem::exists(folder / "rings.dot"));
}

}  // namespace
}  // namespace weft::test
