#include <weft/sim/simulation.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

SimResult run(const std::string& fabric, const std::string& routes) {
  Description description = described(fabric + " load=0.5 cycles=300");
  description.set("routes", routes);
  return simulate(description.fabric(), description.workload);
}

TEST(UserTable, ColumnsGoByName) {
  const std::string ring = "ring:3 traffic=neighbor";
  const std::uint64_t digest = run(ring, "0 1 2;2 1 1;1 2 2;2 0 0").digest;
  for (const char* text : {"router,destination,next,hops\n0,1,2,2\n2,1,1,1\n1,2,2,1\n2,0,0,1\n",
                           ",router,destination,next\n0,0,1,2\n1,2,1,1\n2,1,2,2\n3,2,0,0\n",
                           "Next hop;Router ID;Dest\r2;0;1\r1;2;1 # back\r2;1;2\r0;2;0\r",
                           "# dst router next\n1 0 2\n1 2 1\n2 1 2\n0 2 0\n",
                           "# routes of a ring, by hand\n0 1 2\n2 1 1\n1 2 2\n2 0 0\n"})
    EXPECT_EQ(run(ring, text).digest, digest) << text;
  EXPECT_THAT(error_of([&] { run(ring, "a,b,c\n0,1,1\n"); }),
              HasSubstr("line 1: the header is not understood"));
  for (const char* text : {"0 1 1 0 7", "router destination next\n0 1 1 7",
                           "vc,router,dst,next\n0 7,0,1,1", "router,dst,next,vc0,vc1\n0,1,1,0,7"})
    EXPECT_THAT(error_of([&] { run(ring, text); }), HasSubstr("7 is not a VC")) << text;
}

TEST(UserTable, NeedsOnlyTheRoutesThatTheTrafficUses) {
  const std::string routes = "0 1 1;1 2 2;2 0 0";
  EXPECT_EQ(run("ring:3 traffic=neighbor", routes).hops_mean, 1);
  EXPECT_THAT(error_of([&] { run("ring:3", routes); }), HasSubstr("no route from 0 to 2"));
  EXPECT_THAT(error_of([&] { run("ring:3 traffic=neighbor reply-flits=1", routes); }),
              HasSubstr("no route from 1 to 0"));
}

}  // namespace
}  // namespace weft::test
