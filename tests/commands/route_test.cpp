#include <weft/commands/route.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

template <typename Answer>
Answer route(const std::string& fabric, const RouteOptions& options) {
  return std::get<Answer>(run_route(described(fabric), options).answer);
}

TEST(RunRoute, AnswersInTheTermsOfEachKindOfNetwork) {
  const RouteOptions two{{{Node{5}, Node{3}}, {Node{3}, Node{2}}}};
  EXPECT_EQ(route<StagedRoutes>("omega:8", two).plan.passes().count, 2U);

  const auto on_mesh = route<RouterPaths>("mesh:4x4", two);
  std::vector<std::string> ports;
  for (const RouterPaths::Step& step : on_mesh.paths.at(0).steps)
    ports.push_back(on_mesh.port_name({step.router, step.taken.port}));
  EXPECT_THAT(ports, ElementsAre("x+", "x+", "y-", "local"));

  // 101 and 011 differ in two bits.
  EXPECT_EQ(route<Recirculations>("hypercube:3", two).paths.at(0).steps.size(), 2U);
}

TEST(RunRoute, WithoutPairsListsAllThatAFaultCutsOff) {
  RouteOptions options;
  options.faults.add({1, 2}, std::nullopt);
  EXPECT_EQ(route<StagedRoutes>("omega:8", options).lost.size(), 16U);
}

TEST(RunRoute, GoesDirectWhereAViaIsCutOff) {
  for (int seed = 1; seed <= 8; ++seed) {
    const auto result =
        route<RouterPaths>(fmt::format("line:8 failed-links=1-2 routing=valiant seed={}", seed),
                           {{{Node{0}, Node{1}}}});
    EXPECT_EQ(result.paths.at(0).steps.size(), 2U) << seed;
  }
}

TEST(RunRoute, RefusesOptionsThatDoNotFitTheNetwork) {
  const auto error = [](const char* fabric, const RouteOptions& options) {
    return error_of([&] { run_route(described(fabric), options); });
  };
  EXPECT_THAT(error("omega:8", {{{Node{0}, Node{8}}}}), HasSubstr("from 0 to 7"));
  EXPECT_THAT(error("omega:8", {{}, Settings(3)}), HasSubstr("each of the 12 switches"));
  EXPECT_THAT(error("mesh:4x4", {{}, Settings(3)}), HasSubstr("not a multistage network"));
  RouteOptions options;
  options.faults.add({3, 0}, std::nullopt);
  EXPECT_THAT(error("omega:8", options), HasSubstr("no switch 0 in column 3"));
}

}  // namespace
}  // namespace weft::test
