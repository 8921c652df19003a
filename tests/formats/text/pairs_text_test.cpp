#include "formats/text/pairs_text.hpp"

#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(Pairs, ReadAsPeopleTypeThem) {
  const Topology omega = parse_topology("omega:8");
  for (const char* text : {"1:4,6 2:3", "1 : 4, 6\n2:3\n", "0b001:0b1x0; 2:3", "1:4, 1:6, 2:3",
                           "001B:1x0B 010B->011b"}) {
    EXPECT_THAT(parse_pairs(omega, text),
                ElementsAre(Pair{Node{1}, Node{4}}, Pair{Node{1}, Node{6}}, Pair{Node{2}, Node{3}}))
        << text;
  }
  EXPECT_THAT(parse_pairs(parse_topology("mesh:3x3"), "(0,1):(2,2)"),
              ElementsAre(Pair{Node{3}, Node{8}}));
  EXPECT_THAT(parse_nodes(parse_topology("mesh:3x3"), "(0, 1) 2,\n4"),
              ElementsAre(Node{3}, Node{2}, Node{4}));
  for (const char* bad : {"1", "1:", "1:8", "1:2:3", "a:b"})
    EXPECT_NE(error_of([&] { parse_pairs(omega, bad); }), "no error") << bad;
}

}  // namespace
}  // namespace weft::test
