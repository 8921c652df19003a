// A topology and a routing of your own, on the fast back end: a star of routers around a hub.
#include <cmath>
#include <iostream>
#include <weft/formats/sim_report.hpp>

namespace {

constexpr std::uint32_t kLeaves = 6;
constexpr weft::Node kHub{kLeaves};

// The hub has a port for each leaf, and no terminal.
weft::Topology star() {
  weft::Graph graph;
  std::vector<weft::Channel> spokes;
  std::vector<weft::Graph::Ends> terminals;
  for (std::uint32_t leaf = 0; leaf < kLeaves; ++leaf) {
    graph.add_router(std::array{weft::Channel{kHub, weft::Port{leaf}}});
    terminals.push_back({weft::Node{leaf}, weft::Node{leaf}});
    spokes.push_back({weft::Node{leaf}, weft::Port{0}});
  }
  graph.add_router(spokes);
  graph.set_terminals(terminals);
  return weft::make_topology("my star", std::move(graph));
}

class ThroughTheHub final : public weft::Routing {
 public:
  void route(const weft::RouteBatch& batch) const override {
    for (std::size_t i = 0; i < batch.size; ++i) {
      const weft::Address here = batch.routers[i];
      const weft::Address goal = batch.destinations[i];
      // A leaf has its link on port 0, and its terminal on the port after that.
      const std::uint32_t port = here == goal ? 1 : here == raw(kHub) ? goal : 0;
      batch.first[i] = weft::Hop{weft::Port{port}, weft::first_vcs(2)}.packed();
    }
  }
};

}  // namespace

int main() try {
  const weft::Fabric fabric(star(), {}, std::make_shared<ThroughTheHub>());
  weft::Workload workload;
  workload.load = 0.3;
  const weft::SimResult result = weft::simulate(fabric, workload);
  weft::SimReport{fabric, result, "fast", {}, {}}.print_text(std::cout);
  // Five packets in six cross two links, and the sixth is for its own source.
  return std::abs(result.hops_mean.value() - 2.0 * 5 / 6) < 0.03 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
