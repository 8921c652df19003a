#include "analysis/multistage/recirculation.hpp"

#include <fmt/core.h>

#include "support/support.hpp"
#include "topology/permutation_text.hpp"

namespace weft::test {
namespace {

std::size_t checked_diameter(const Topology& topology) {
  std::size_t longest = 0;
  for (std::uint32_t source = 0; source < topology.terminals(); ++source) {
    for (std::uint32_t destination = 0; destination < topology.terminals(); ++destination) {
      const auto steps = shortest_recirculation(topology, {Node{source}, Node{destination}});
      std::uint32_t node = source;
      for (const Recirculation& step : steps)
        node = parse_permutation(step.function, topology.terminals())[node];
      EXPECT_EQ(node, destination);
      longest = std::max(longest, steps.size());
    }
  }
  return longest;
}

TEST(SingleStage, HasTheKnownFunctionsAndDiameters) {
  for (std::uint32_t n = 1; n <= 5; ++n) {
    const Topology cube = parse_topology(fmt::format("hypercube:{}", n));
    const Topology shuffle = parse_topology(fmt::format("shuffle-exchange:{}", 1U << n));
    const Topology barrel = parse_topology(fmt::format("pm2i:{}", 1U << n));
    EXPECT_EQ(cube.functions.size(), n);
    EXPECT_EQ(shuffle.functions.size(), 2U);
    EXPECT_EQ(barrel.functions.size(), 2 * n - 1);
    EXPECT_EQ(checked_diameter(cube), n);
    EXPECT_EQ(checked_diameter(shuffle), 2 * n - 1);
    EXPECT_EQ(checked_diameter(barrel), (n + 1) / 2);
  }
}

}  // namespace
}  // namespace weft::test
