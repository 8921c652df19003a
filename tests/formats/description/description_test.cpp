#include "formats/description/description_toml.hpp"
#include "support/support.hpp"

namespace weft::test {
namespace {

// Files of version 1 must open in every later release, so this text never changes.
TEST(DescriptionFile, Version1OpensWhole) {
  const Description routers = parse_description(
      "version = 1\ntopology = \"torus:4x3\"\nelement = \"router\"\nwidth = 64\nrouting = "
      "\"dimension-order\"\nvcs = 4\ndepth = 6\n"
      "hop-cycles = 3\nhead-delay = 1\ntraffic = \"tornado\"\nload = 0.25\npacket-flits = 2\nseed "
      "= 9\nwarmup = 10\ncycles = 20\n",
      "a.toml");
  const Hardware& hardware = routers.hardware;
  EXPECT_EQ(std::tuple(routers.topology.name, hardware.width, hardware.vcs, hardware.depth,
                       hardware.hop_cycles, hardware.head_delay),
            std::tuple("torus:4x3", 64U, 4U, 6U, 3U, 1U));
  const Workload& workload = routers.workload;
  EXPECT_EQ(std::tuple(workload.traffic, workload.load, workload.packet_flits, workload.seed,
                       workload.warmup, workload.cycles),
            std::tuple("tornado", 0.25, 2U, 9U, 10U, 20U));

  const Description switches = parse_description(
      "version = 1\ntopology = \"staged\"\nports = 4\noutput-wiring = \"(0 1)\"\ncontrol = "
      "\"self\"\nstage-registers = true\nbroadcast = true\n"
      "on-conflict = \"retry\"\nbroadcast-share = 0.5\n[[stage]]\npair-bit = 1\n[[stage]]\nwiring "
      "= [1, 0, 2, 3]\n",
      "b.toml");
  EXPECT_TRUE(switches.fabric().hardware().stage_registers && switches.hardware.broadcast);
  EXPECT_EQ(switches.topology.staged->paths(), StagedNetwork::Paths::unique);
  EXPECT_EQ(switches.fabric().tag(Node{3}, Node{0}), 0b01U);
}

TEST(DescriptionFile, Version1GraphsOpenWhole) {
  const Fabric fabric = parse_description(R"(version = 1
topology = "graph"
routers = 4
directed = false
terminals = [1, 0, 2, 1]
links = [[0, 1], [2, 1, 5], [0, 3]]
concentration = 2
classes = 2
multicast = true
arbiter = "round-robin"
failed-links = ["0-3"]
failed-routers = []
allow-deadlock = false
[[link]]
from = 3
to = 2
count = 2
cycles = 3
)",
                                          "a.toml")
                            .fabric();
  std::vector<std::array<std::uint32_t, 3>> links;
  fabric.topology().graph->for_each_link([&](Socket from, const Channel& channel) {
    links.push_back({raw(from.router), raw(channel.to), channel.cycles});
  });
  EXPECT_THAT(links, ElementsAre(ElementsAre(0, 1, 0), ElementsAre(1, 2, 5), ElementsAre(2, 3, 3),
                                 ElementsAre(2, 3, 3)));
  EXPECT_EQ(fabric.terminals(), 4U * 2 * 2);
  EXPECT_TRUE(parse_description("topology = 'matrix'\nnvswitch = true\nmatrix = '[[0, 2], [2, 0]]'",
                                "b.toml")
                  .topology.gpus->switched);
}

TEST(DescriptionFile, ReadsAsPeopleSaveAndTypeIt) {
  const Description typed = parse_description(
      "\xEF\xBB\xBF# mine\r\n\r\nTopology = 'Torus:4X4'\r\nHop_Cycles = \"3\"\r\ncycles = 1e3\r\n",
      "a.toml");
  EXPECT_EQ(description_toml(typed.fabric()),
            description_toml(fabric_of("torus:4x4 hop-cycles=3")));
  EXPECT_EQ(typed.workload.cycles, 1000U);
}

TEST(DescriptionFile, WhatWeftWritesReadsBackTheSame) {
  for (const char* text : {"mesh:3x4 vcs=3 head-delay=2", "cube:8 control=shift stage-registers",
                           "omega:4 routing=broadcast-tag", "extra-stage-omega", "dgx-1 classes=2",
                           "mesh:3x3 failed-links=0-1 concentration=2", "omega:8 element=router",
                           "line:2 routes=0,1,1;1,0,0"}) {
    const Fabric fabric = fabric_of(text);
    const Fabric again = parse_description(description_toml(fabric), "again.toml").fabric();
    EXPECT_EQ(again.hardware(), fabric.hardware());
    EXPECT_EQ(description_toml(again), description_toml(fabric));
  }
}

TEST(DescriptionFile, ErrorsNameTheFileTheLineAndTheCause) {
  const std::string torus = "topology = 'torus:4x4'\n";
  const std::string staged = "topology = 'staged'\nports = 4\n[[stage]]\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {torus + "vsc = 2", "a.toml:2: unknown key 'vsc'"},
      {torus + "[router]\nvcs = 2", "a.toml:2: unknown key 'router'"},
      {torus + "\nvcs = 1", "a.toml:3: vcs: dimension-order"},
      {torus + "vcs = 0", "a.toml:2: vcs: 0 is out of range"},
      {torus + "vcs = 2.5", "a.toml:2: vcs: '2.5' is not a whole number"},
      {torus + "load = nan", "a.toml:2: load: 'nan' is not a number"},
      {torus + "depth = [[1]]", "a.toml:2: depth: this takes a plain value"},
      {torus + "vcs = 2\nVCS = 4", "is also set at"},
      {torus + "version = 2", "a.toml:2: version 2"},
      {torus + "a" + std::string(1000, '.'), "nested over the limit"},
      {"My torus\n" + torus, "a.toml:1:"},
      {"vcs = 2", "'topology' is missing"},
      {"topology = 'omega:6'", "a.toml:1: topology: 'omega:6'"},
      {staged + "wiring = [0, 1, 1, 3]", "a.toml:4: wiring: destination 1 is repeated"},
      {staged + "wirign = 'shuffle'", "a.toml:4: unknown key 'wirign'; did you mean 'wiring'"},
      {"topology = 'graph'\nrouters = 2\nlinks = [\n[0, 1],\n[0, 2]]",
       "a.toml:5: router 2 is out of range"},
      {"topology = 'graph'\nrouters = 2\n[[link]]\nfrom = 1\nto = 1",
       "a.toml:4: the link joins router 1 to itself"},
      {torus + "failed-links = '0-5'", "a.toml:2: failed-links: there is no working link"},
      {staged + "pair-bit = 2", "a.toml:4: pair-bit"}};
  for (const auto& bad : cases)
    EXPECT_THAT(error_of([&] { parse_description(bad.first, "a.toml").fabric(); }),
                HasSubstr(bad.second));
}

TEST(Description, KeepsTheNameThatItWasGiven) {
  const Description preset = load_description("tpu-v3");
  EXPECT_EQ(preset.given_name, "tpu-v3");
  EXPECT_NE(preset.topology.name, "tpu-v3");
}

TEST(Description, SaysHowAShorthandWasReadIfItMayMeanAnother) {
  EXPECT_THAT(described("torus:4,3").ignored(),
              ElementsAre(AllOf(HasSubstr("as torus:4x3"), HasSubstr("torus:4x4x4"))));
  EXPECT_THAT(described("torus:4x3").ignored(), ElementsAre());
  EXPECT_THAT(error_of([] { described("cmesh:4x4"); }), HasSubstr("mesh:4x4 --concentration"));
}

TEST(Description, AnUnknownKeyGetsOnlyTheNearestNames) {
  const std::string message = error_of([] { described("ring:4 burst=1"); });
  EXPECT_THAT(message, AllOf(HasSubstr("burst-alpha"), HasSubstr("burst-beta")));
  EXPECT_LT(message.size(), 120U);
}

TEST(Description, NamesTheTrafficOptionsThatHaveNoEffect) {
  EXPECT_THAT(described("ring:4 collective=all-reduce load=0.3 root=1 packet-flits=8").ignored(),
              ElementsAre("load", "root"));
  EXPECT_THAT(described("ring:4 outstanding=2 burst-beta=0.1 hotspot-share=1").ignored(),
              ElementsAre("hotspot-share", "outstanding"));
}

TEST(Description, ListsOptionsThatHaveNoEffect) {
  EXPECT_THAT(described("omega:8 vcs=4 width=8").ignored(), ElementsAre("vcs"));
  EXPECT_THAT(described("torus:4x4 vcs=4 stage-registers").ignored(),
              ElementsAre("stage-registers"));
}

}  // namespace
}  // namespace weft::test
