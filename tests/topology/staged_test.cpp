#include <fmt/core.h>

#include <set>

#include "analysis/multistage/settings.hpp"
#include "fabric/switch_fabric.hpp"
#include "support/support.hpp"
#include "topology/permutation_text.hpp"
#include "topology/staged_reach.hpp"

namespace weft::test {
namespace {

Permutation mapping_of(const StagedNetwork& network, const Settings& settings) {
  Permutation mapping;
  for (const auto& [pair, tag] : connections_of(network, settings))
    mapping.push_back(raw(pair.destination));
  return mapping;
}

TEST(Staged, BothTagsReachEveryDestinationInEveryFamily) {
  for (std::uint32_t bits = 1; bits <= 6; ++bits) {
    for (const std::string& name : staged_families(bits)) {
      const StagedNetwork network = *parse_topology(name).staged;
      EXPECT_EQ(network.columns(), name.starts_with("benes") ? 2 * bits - 1 : bits);
      for (std::uint32_t pair = 0; pair < 1U << 2 * bits; ++pair) {
        const Node source{pair >> bits};
        const Node destination{pair % network.ports()};
        for (const TagKind kind : {TagKind::destination, TagKind::exclusive_or}) {
          ASSERT_THAT(
              reached_by(network, kind, source, make_tag(network, kind, source, destination), 0),
              ElementsAre(destination))
              << name;
        }
      }
    }
  }
}

TEST(Staged, TheXorTagIsSourceXorDestinationInOmegaAndCubeNetworks) {
  for (const char* name : {"omega:16", "cube:16", "generalized-cube:16", "flip:16"}) {
    const Topology topology = parse_topology(name);
    for (std::uint32_t pair = 0; pair < 256; ++pair) {
      EXPECT_EQ(make_tag(*topology.staged, TagKind::exclusive_or, Node{pair / 16}, Node{pair % 16}),
                pair / 16 ^ pair % 16)
          << name;
    }
  }
}

TEST(Staged, ABroadcastTagReachesASubcube) {
  const Topology omega = parse_topology("omega:8");
  EXPECT_THAT(reached_by(*omega.staged, TagKind::exclusive_or, Node{2}, 0b100, 0b011),
              ElementsAre(Node{4}, Node{5}, Node{6}, Node{7}));
  EXPECT_THAT(reached_by(*omega.staged, TagKind::destination, Node{7}, 0b010, 0b101),
              ElementsAre(Node{2}, Node{3}, Node{6}, Node{7}));
}

TEST(Staged, CubeStagesJoinLinesThatDifferInTheirBit) {
  for (const bool ascending : {true, false}) {
    const Topology topology = parse_topology(ascending ? "cube:16" : "generalized-cube:16");
    for (std::uint32_t column = 0; column < 4; ++column) {
      const std::uint32_t stage = ascending ? column : 3 - column;
      EXPECT_EQ(topology.staged->stage_number(column), stage);
      for (std::uint32_t upper = 0; upper < 16; upper += 2) {
        EXPECT_EQ(topology.staged->line(column, upper + 1) - topology.staged->line(column, upper),
                  1U << stage);
      }
    }
  }
}

TEST(Staged, OneControlBitAStageGivesXorWithTheControl) {
  for (const char* name : {"omega:8", "cube:8", "flip:8"}) {
    const SwitchFabric fabric(fabric_of(std::string(name) + " control=stage"));
    for (std::uint32_t control = 0; control < 8; ++control) {
      const Settings settings =
          fabric.control_map().expand({(control & 1) != 0, (control & 2) != 0, (control & 4) != 0});
      EXPECT_EQ(mapping_of(fabric.staged(), settings),
                tabulate(8, [&](std::uint32_t x) { return x ^ control; }))
          << name;
    }
  }
}

TEST(Staged, FlipPassesExactlyTheInversesOfWhatOmegaPasses) {
  const Topology omega = parse_topology("omega:8");
  const Topology flip = parse_topology("flip:8");
  std::set<Permutation> by_omega;
  std::set<Permutation> by_flip;
  for (std::uint32_t word = 0; word < 4096; ++word) {
    Settings settings;
    for (std::uint32_t index = 0; index < 12; ++index)
      settings.push_back(static_cast<SwitchState>(word >> index & 1));
    by_omega.insert(inverse(mapping_of(*omega.staged, settings)));
    by_flip.insert(mapping_of(*flip.staged, settings));
  }
  EXPECT_EQ(by_omega.size(), 4096U);
  EXPECT_EQ(by_omega, by_flip);
}

TEST(Staged, AStraightBaselineReversesBits) {
  EXPECT_EQ(mapping_of(*parse_topology("baseline:16").staged, Settings(32)),
            parse_permutation("bit-reverse", 16));
}

TEST(Staged, ShiftControlHasIPlusOneSignalsInStageIAndGivesEveryShiftModuloAPowerOfTwo) {
  const SwitchFabric fabric(fabric_of("cube:16 control=shift"));
  EXPECT_EQ(fabric.control_map().word_bits(), 1U + 2 + 3 + 4);
  for (std::uint32_t modulus = 2; modulus <= 16; modulus *= 2) {
    for (std::uint32_t step = 1; step < modulus; step *= 2) {
      const Permutation shift = tabulate(
          16, [&](std::uint32_t x) { return x / modulus * modulus + (x + step) % modulus; });
      const Settings settings = settings_for(fabric, shift).value();
      EXPECT_EQ(mapping_of(fabric.staged(),
                           fabric.control_map().expand(fabric.control_map().pack(settings))),
                shift);
    }
  }
  EXPECT_FALSE(settings_for(fabric, parse_permutation("shift+3", 16)));
}

TEST(Staged, DerivedPathCountsAgreeWithTryingEveryTag) {
  Random random(5);
  std::set<StagedNetwork::Paths> seen;
  for (std::uint32_t trial = 0; trial < 300; ++trial) {
    const std::uint32_t ports = trial % 2 == 0 ? 4 : 8;
    const std::uint32_t columns = 2 + random.below(4);
    StagedNetwork network(ports, columns, [&](std::uint32_t column) {
      return StagedNetwork::Stage{column, random_permutation(ports, random)};
    });
    derive_tag_rule(network);
    std::set<std::size_t> counts;
    for (std::uint32_t pair = 0; pair < ports * ports; ++pair) {
      const Node source{pair / ports};
      const Node destination{pair % ports};
      const auto all = reached_by(network, TagKind::destination, source, 0, (1U << columns) - 1);
      counts.insert(std::count(all.begin(), all.end(), destination));
      if (std::count(all.begin(), all.end(), destination) == 0) continue;
      EXPECT_THAT(reached_by(network, TagKind::destination, source,
                             network.destination_tag(source, destination), 0),
                  ElementsAre(destination));
    }
    using Paths = StagedNetwork::Paths;
    EXPECT_EQ(network.paths(), counts.contains(0)      ? Paths::incomplete
                               : *counts.rbegin() == 1 ? Paths::unique
                                                       : Paths::several);
    seen.insert(network.paths());
  }
  EXPECT_EQ(seen.size(), 3U);
}

}  // namespace
}  // namespace weft::test
