#include "check/route_trace.hpp"

#include <fmt/core.h>

#include <weft/base/bits.hpp>

#include "support/support.hpp"
#include "testbenches/tampered.hpp"

namespace weft::test {
namespace {

TEST(RouteTrace, FindsTheStageThatReadsAWrongBitInEachFamily) {
  for (const std::string& name : staged_families(4, false)) {
    for (std::uint32_t stage = 0; stage < 4; ++stage) {
      const Fabric fabric =
          fabric_of(name + (stage % 2 == 0 ? " routing=xor-tag" : " stage-registers"));
      const std::uint32_t other = (stage + 1) % 4;
      const auto misread = [&](Snapshot& view) {
        for (LinkState& input : view.inputs)
          input.flit.tag = (input.flit.tag & ~(1U << stage)) | bit_at(input.flit.tag, other)
                                                                   << stage;
      };
      Tampered circuit(fabric, misread, {});
      const RouteTrace trace = trace_routes(fabric, circuit, nullptr);
      EXPECT_EQ(trace.astray, 128U) << name;
      EXPECT_THAT(trace.stages, ElementsAre(stage)) << name;
      EXPECT_THAT(trace.findings.back(), HasSubstr(fmt::format("acts on bit {} of the tag", other)))
          << name;
    }
  }
}

}  // namespace
}  // namespace weft::test
