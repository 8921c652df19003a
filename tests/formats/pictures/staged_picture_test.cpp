#include "formats/pictures/staged_picture.hpp"

#include "formats/text/pairs_text.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(StagedPicture, ShowsEverySwitchPathAndConflict) {
  const Fabric omega = fabric_of("omega:8");
  const RoutePlan plan(omega, parse_pairs(omega.topology(), "5:3 3:2"));
  const std::string svg = staged_svg(plan);
  EXPECT_EQ(occurrences(svg, "<title>stage "), 12 * 3);
  EXPECT_EQ(occurrences(svg, "class=\"path\""), 2 + 1 + 1);
  EXPECT_EQ(occurrences(svg, "class=\"conflict\""), 1);
  const std::string text = staged_text_drawing(plan);
  EXPECT_EQ(occurrences(text, "╔═══╗"), 12);
  EXPECT_EQ(occurrences(text, "║ ! ║"), 1);
}

TEST(StagedPicture, ANameStaysText) {
  Topology topology = parse_topology("omega:2");
  topology.name = "<script>&\xFF";
  const std::string svg = staged_svg(RoutePlan(Fabric(topology), std::vector<Pair>{}));
  EXPECT_EQ(occurrences(svg, "<script>") + occurrences(svg, "\xFF"), 0);
  EXPECT_THAT(svg, HasSubstr("&#60;script&#62;&#38;"));
}

}  // namespace
}  // namespace weft::test
