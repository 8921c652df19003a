#include "fabric/switch_fabric.hpp"
#include "formats/description/description_toml.hpp"
#include "formats/reports/control_words.hpp"
#include "formats/text/pairs_text.hpp"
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
  fabric.graph().for_each_link([&](Socket from, const Channel& channel) {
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

TEST(Description, ListsOptionsThatHaveNoEffect) {
  EXPECT_THAT(described("omega:8 vcs=4 width=8").ignored(), ElementsAre("vcs"));
  EXPECT_THAT(described("torus:4x4 vcs=4 stage-registers").ignored(),
              ElementsAre("stage-registers"));
}

TEST(ControlWords, HaveStage0AndSwitch0InTheLowBits) {
  const Fabric omega = fabric_of("omega:4");
  const Settings settings = parse_settings(omega, "SU XL");
  EXPECT_EQ(control_word_hex(omega.control_map().pack(settings)), "8d");
  for (const char* text : {"0x8d", "8D", "0b1000_1101", "// one word\r\n8d\r\n", "s u, x l"})
    EXPECT_EQ(parse_settings(omega, text), settings) << text;
  EXPECT_EQ(parse_settings(omega, "0b"), parse_settings(omega, "SS LU"));
  EXPECT_THAT(error_of([&] { parse_settings(omega, "0x18d"); }), HasSubstr("wider"));
  EXPECT_THAT(error_of([&] { parse_settings(omega, "SSS"); }), HasSubstr("give 4"));
  EXPECT_THAT(error_of([&] { parse_settings(fabric_of("omega:4 control=stage"), "SX SS"); }),
              HasSubstr("share a control bit"));
}

TEST(Pairs, ReadAsPeopleTypeThem) {
  const Topology omega = parse_topology("omega:8");
  for (const char* text : {"1:4,6 2:3", "1 : 4, 6\n2:3\n", "0b001:0b1x0; 2:3", "1:4, 1:6, 2:3"}) {
    EXPECT_THAT(parse_pairs(omega, text),
                ElementsAre(Pair{Node{1}, Node{4}}, Pair{Node{1}, Node{6}}, Pair{Node{2}, Node{3}}))
        << text;
  }
  EXPECT_THAT(parse_pairs(parse_topology("mesh:3x3"), "(0,1):(2,2)"),
              ElementsAre(Pair{Node{3}, Node{8}}));
  for (const char* bad : {"1", "1:", "1:8", "1:2:3", "a:b"})
    EXPECT_NE(error_of([&] { parse_pairs(omega, bad); }), "no error") << bad;
}

}  // namespace
}  // namespace weft::test
