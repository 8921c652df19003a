#include "formats/imports/booksim.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <weft/sim/simulation.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/description/description_toml.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

Description config(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return parse_booksim(text, "net.cfg", overrides);
}

SimResult run(Description description, double load) {
  description.workload.load = load;
  description.workload.warmup = 5000;
  description.workload.cycles = 20000;
  return simulate(description.fabric(), description.workload);
}

struct Measured {
  std::string config;
  std::vector<std::pair<double, double>> latencies;
  double overload;  // 0 if unknown
};

// What BookSim2 gave for these settings.
TEST(BookSim, LatencyAndThroughputMatchItsResults) {
  const std::string flits = "injection_rate_uses_flits = 1; ";
  const std::string fast = flits + "routing_delay = 0; speculative = 1; ";
  const std::vector<Measured> table{
      {fast + "topology = mesh; num_vcs = 2; packet_size = 4;",
       {{0.039, 24.41}, {0.157, 26.74}, {0.274, 32.19}},
       0.3914},
      {fast + "use_noc_latency = 0; num_vcs = 4; packet_size = 4;",
       {{0.055, 20.56}, {0.219, 23.33}, {0.383, 28.29}},
       0.5474},
      {flits + "k = 4; n = 3; num_vcs = 4; packet_size = 8;",
       {{0.078, 33.23}, {0.312, 38.11}, {0.547, 48.74}},
       0.7809},
      {fast + "topology = fly; k = 2; n = 6; num_vcs = 2; packet_size = 4;",
       {{0.065, 23.77}, {0.261, 27.27}, {0.456, 34.24}},
       0.6513},
      {fast + "topology = fly; k = 36; n = 1; num_vcs = 1; vc_buf_size = 16;",
       {{0.059, 5.03}, {0.237, 5.21}, {0.414, 5.79}},
       0.5920},
      {flits + "topology = mesh; num_vcs = 4; packet_size = 4; traffic = transpose;",
       {{0.02, 37.01}, {0.06, 37.19}, {0.1, 38.55}},
       0},
  };
  for (const auto& [text, latencies, overload] : table) {
    for (const auto& [load, latency] : latencies)
      EXPECT_NEAR(*run(config(text), load).latency_mean, latency, 0.05 * latency) << text << load;
    if (overload == 0) continue;
    EXPECT_NEAR(run(config(text), 1).accepted, overload, 0.08 * overload) << text;
  }
}

TEST(BookSim, HasItsDefaultsAndItsUnits) {
  const Description plain = config("");
  EXPECT_EQ(plain.topology.name, "torus:8x8");
  EXPECT_EQ(plain.hardware.vcs, 16U);
  EXPECT_EQ(plain.hardware.hop_cycles + plain.hardware.head_delay, 4U + 2);
  EXPECT_EQ(plain.workload.packet_flits, 1U);

  const auto load = [](const std::string& text) { return *config(text).workload.load; };
  EXPECT_DOUBLE_EQ(load("packet_size = 5; injection_rate = 0.04;"), 0.2);
  EXPECT_DOUBLE_EQ(load("packet_size = 5; injection_rate_uses_flits = 1;"), 0.1);
  EXPECT_DOUBLE_EQ(load("packet_size = {{1,5}}; packet_size_rate = {{3,1}};"), 0.2);
  EXPECT_DOUBLE_EQ(load("classes = 2; packet_size = {1,5}; injection_rate = {0.1,0.02};"), 0.2);
  EXPECT_DOUBLE_EQ(load("use_read_write = 1; write_request_size = 5; write_fraction = 0.25;"), 0.3);
  EXPECT_DOUBLE_EQ(load("subnets = 2;"), 0.05);
}

TEST(BookSim, MapsBurstsAndHotspots) {
  const Description bursty =
      config("injection_process = on_off; burst_alpha = -1; burst_beta = 0.2; burst_r1 = 0.5;");
  EXPECT_DOUBLE_EQ(*bursty.workload.burst_alpha, 0.05);
  // One terminal takes a flit a cycle at most, and the other gets a third of that.
  const Description hot = config("topology = fly; k = 8; n = 1; traffic = hotspot({2,5},{3,1});");
  EXPECT_NEAR(run(hot, 0.1).accepted, 0.1, 0.005);
  EXPECT_NEAR(run(hot, 0.5).accepted, 4.0 / 3 / 8, 0.01);
}

TEST(BookSim, OverridesWinAndTheRestIsListed) {
  const Description description = config(
      "[config]\r\n// k = 3;\r\nTopology=Mesh ; k = 4\r\nflit_size = 40;\r\nnoq = 0;\r\n"
      "input_speedup = 2; vc_allocator = separable_input_first;",
      {"k=5", "n=3"});
  EXPECT_EQ(description.topology.name, "mesh:5x5x5");
  EXPECT_THAT(description.ignored(),
              ElementsAre("sw_allocator = islip: separable, input first",
                          "flit_size = 40: no effect", "input_speedup = 2: no effect"));
}

TEST(BookSim, RefusesWithThePlaceAndTheCause) {
  const auto error = [](const std::string& text) {
    return error_of([&] { config(text).fabric(); });
  };
  EXPECT_THAT(error("k = 4;\ntopology = qtree;"),
              AllOf(HasSubstr("net.cfg:2"), HasSubstr("qtree")));
  EXPECT_THAT(error("k 4;"), AllOf(HasSubstr("net.cfg:1"), HasSubstr("KEY = VALUE")));
  EXPECT_THAT(error("\n\nk = four;"), HasSubstr("net.cfg:3: k:"));
  EXPECT_THAT(error("num_vcs = 1;"), AllOf(HasSubstr("net.cfg:1: num_vcs"), HasSubstr("deadlock")));
  EXPECT_THAT(error("routing_function = chaos;"), HasSubstr("chaos"));
  EXPECT_THAT(error("traffic = taper64;"), HasSubstr("taper64"));
  EXPECT_THAT(error("k = 99999; n = 9;"), HasSubstr("limit"));
  EXPECT_THAT(error("topology = anynet; network_file = none;"), HasSubstr("'none'"));
  EXPECT_THAT(type_in(ScratchFolder(), "weft sim mesh:4x4 k=3").output, HasSubstr("BookSim2"));
}

TEST(Anynet, KeepsNodesAndTheLatencyOfEachDirection) {
  const ScratchFolder folder;
  write_file(folder / "net", "router 0 node 1 router 1 7\r\n\r\nRouter 1\tnode 2 node 0\r\n");
  write_file(folder / "net.cfg", "topology = anynet; network_file = runs/net; num_vcs = 1;");
  for (const Description& loaded :
       {load_description((folder / "net.cfg").string()),
        load_description((folder / "net").string(), {"", {}, {"num_vcs=1"}})}) {
    // What `weft rtl` saves must be the same network.
    for (const Fabric& fabric :
         {loaded.fabric(),
          parse_description(description_toml(loaded.fabric()), "saved.toml", {}).fabric()}) {
      const Graph& graph = fabric.graph();
      EXPECT_EQ(graph.exit(Node{0}).router, Node{1});
      EXPECT_EQ(graph.exit(Node{1}).router, Node{0});
      EXPECT_EQ(graph.channels(Node{0})[0].cycles, 2U + 7);
      EXPECT_EQ(graph.channels(Node{1})[0].cycles, 2U + 1);
      EXPECT_EQ(fabric.hardware().head_delay, 2U);
    }
  }
}

TEST(Anynet, RefusesWithTheLine) {
  const auto error = [](const std::string& text) {
    return error_of([&] { parse_anynet(text, "net", {}); });
  };
  EXPECT_THAT(error("router 0 node 0\nrouter 1 node 0"), HasSubstr("net:2: node 0 is on routers"));
  EXPECT_THAT(error("router 0 node 0 router"), HasSubstr("net:1: 'router' needs a number"));
  EXPECT_THAT(error("router 0 node 0 router 1 900"), HasSubstr("not a latency"));
  EXPECT_THAT(error("router 0 node 1"), HasSubstr("node 0 is missing"));
  EXPECT_THAT(error("node 0 node 1"), HasSubstr("join each to a router"));
}

// Other people's files stay outside the project. WEFT_SAMPLES names a folder of them.
TEST(BookSim, RealFilesRun) {
  const char* const samples = std::getenv("WEFT_SAMPLES");
  if (samples == nullptr) GTEST_SKIP() << "WEFT_SAMPLES is not set";
  for (const char* kind : {"booksim", "anynet"}) {
    for (const auto& file :
         std::filesystem::directory_iterator(std::filesystem::path(samples) / kind)) {
      const Ran ran =
          type_in(ScratchFolder(), "weft sim --cycles 1000 " + shell_line({file.path()}));
      const bool lacks_topology = file.path().filename() == "hbmnet_config";
      EXPECT_EQ(ran.status, lacks_topology ? 2 : 0) << ran.output;
      EXPECT_THAT(ran.output, HasSubstr(lacks_topology ? "no topology 'hbmnet'" : "latency"));
    }
  }
}

}  // namespace
}  // namespace weft::test
