#include "formats/pictures/graph_picture.hpp"

#include "base/files.hpp"
#include "formats/text/text_file.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(GraphPicture, EveryFamilyIsDrawnWithEachOfItsLinks) {
  const ScratchFolder folder;
  for (const std::string& name : topology_examples()) {
    const Topology topology = parse_topology(name);
    write_pictures({folder / "picture.svg", {}, {}}, topology, nullptr);
    const std::string svg = read_text_file(folder / "picture.svg");
    EXPECT_THAT(svg, HasSubstr("</svg>")) << name;
    if (topology.staged) continue;
    int links = 0;
    topology.graph->for_each_link([&](Socket, const Channel&) { ++links; });
    EXPECT_EQ(occurrences(svg, "class=\"edge\"") + occurrences(svg, "<path stroke="),
              links + (topology.structure.is_dynamic() ? 2 * topology.terminals() : 0))
        << name;
    EXPECT_EQ(occurrences(topology_graphml(topology, nullptr), "<edge "), links) << name;
  }
}

TEST(GraphPicture, ANameStaysText) {
  const ScratchFolder folder;
  Topology topology = parse_topology("star:3");
  topology.name = "<b>\"]; evil; \\";
  write_pictures({folder / "picture.svg", {}, {}}, topology, nullptr);
  const std::string svg = read_text_file(folder / "picture.svg");
  EXPECT_EQ(occurrences(svg, "class=\"node\""), 3);
  EXPECT_EQ(occurrences(svg + topology_graphml(topology, nullptr), "<b>"), 0);
}

}  // namespace
}  // namespace weft::test
