#include <weft/sim/simulation.hpp>

#include "fabric/router_fabric.hpp"
#include "support/support.hpp"
#include "traffic/demand.hpp"

namespace weft::test {
namespace {

LinkLoads loads(const std::string& text) {
  const Description description = described(text);
  const Fabric fabric = description.fabric();
  return link_loads(fabric,
                    demand_of(make_pattern(description.workload.traffic, fabric.topology(), 1),
                              fabric.terminals()));
}

TEST(LinkLoad, GivesTheKnownFigures) {
  EXPECT_EQ(loads("torus:4x4").balance_index, 0);
  EXPECT_NEAR(loads("mesh:4x4").balance_index, 0.1414, 5e-5);
  for (const int k : {2, 4, 8, 32})
    EXPECT_DOUBLE_EQ(1 / loads("mesh:" + std::to_string(k) + "x" + std::to_string(k)).max_load,
                     4.0 / k);
  EXPECT_DOUBLE_EQ(loads("bluegene-l").max_load, 64 / 8.0);
  EXPECT_DOUBLE_EQ(loads("mesh:8x8 traffic=transpose").max_load, 7);
  EXPECT_DOUBLE_EQ(loads("mesh:8x8 traffic=transpose routing=o1turn").max_load, 3.5);
  EXPECT_DOUBLE_EQ(loads("ring:8 traffic=tornado").max_load, 3);
  EXPECT_DOUBLE_EQ(loads("ring:8 traffic=tornado routing=valiant").max_load, 2);
  EXPECT_DOUBLE_EQ(loads("torus:5x5 traffic=adjacent").max_load, 0.25);
  EXPECT_DOUBLE_EQ(loads("omega:16 element=router traffic=bit-reverse").max_load, 4);
  EXPECT_NEAR(loads("fattree:4,3").max_load, 60 / 64.0, 1e-9);
  EXPECT_FALSE(loads("mesh:4x4 routing=adaptive").exact);
}

TEST(LinkLoad, EqualsTheSumOverEveryPath) {
  for (const char* text :
       {"ring:6", "ring:10", "torus:6x4", "torus:5x2x3m", "mesh:3x4 concentration=2",
        "torus:6x3 routing=o1turn", "ccc:3", "tree:10 traffic=adjacent",
        "dragonfly:2,3,1 routing=valiant traffic=shift+6",
        "mesh:3x3 routing=valiant traffic=adjacent", "mesh:4x4 failed-links=5-6", "clos:2,2,3"}) {
    const Description description = described(text);
    const Fabric fabric = description.fabric();
    const auto pattern = make_pattern(description.workload.traffic, fabric.topology(), 1);
    const std::uint32_t size = fabric.terminals();
    const std::uint32_t vias = fabric.navigator().vias();
    std::vector<double> expected(fabric.graph().channel_slots());
    for (std::uint32_t index = 0; index < size * size * vias; ++index) {
      const Node source{index % size};
      const Node destination{index / size % size};
      const auto* const only = pattern->destinations(source);
      if (only != nullptr && std::count(only->begin(), only->end(), destination) == 0) continue;
      const auto path = trace_path(fabric.graph(), fabric.navigator(), source, destination,
                                   Node{index / size / size});
      for (std::size_t i = 0; i + 1 < path.size(); ++i)
        expected[fabric.graph().channel_index({path[i].router, path[i].hop.port})] +=
            pattern->share(source, destination) / vias;
    }
    EXPECT_THAT(loads(text).by_channel, ::testing::Pointwise(::testing::DoubleNear(1e-9), expected))
        << text;
  }
}

TEST(LinkLoad, ItsBoundIsWhereSimulationSaturates) {
  const Description description =
      described("line:8 traffic=bit-complement load=1 warmup=2000 cycles=5000");
  EXPECT_NEAR(simulate(description.fabric(), description.workload).accepted,
              1 / loads("line:8 traffic=bit-complement").max_load, 0.005);
}

}  // namespace
}  // namespace weft::test
