// The figures of docs/timing.md, on the fast back end. Other tests hold the rest equal to it.
#include <weft/sim/fast_backend.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

// Offers the packets in cycle 0, and gives the cycle in which each leaves, by id.
std::vector<std::uint64_t> delivery_cycles(const Fabric& fabric, std::vector<Packet> packets) {
  for (std::size_t id = 0; id < packets.size(); ++id) packets[id].id = id;
  const auto backend = make_fast_backend(fabric, {Packet::kMaxFlits, {}});
  std::vector<std::uint64_t> cycles(packets.size());
  Events events;
  for (std::uint64_t cycle = 0; cycle < 3000; ++cycle) {
    backend->step(cycle == 0 ? packets : std::span<const Packet>(), events);
    for (const Delivery& delivery : events.delivered) cycles[delivery.packet.id] = cycle;
  }
  return cycles;
}

Packet packet(std::uint32_t source, std::uint32_t destination, std::uint32_t flits) {
  return {0, {}, Node{source}, Node{destination}, flits, 0};
}

TEST(Timing, AnIdleRouterNetworkFollowsTheFormula) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    Hardware hardware;
    hardware.hop_cycles = 2 + random.below(5);
    hardware.head_delay = random.below(4);
    hardware.vcs = 1 + random.below(4);
    const std::uint32_t flits = 1 + random.below(8);
    const std::uint32_t destination = random.below(20);
    const std::uint32_t hops = destination % 5 + destination / 5;
    EXPECT_THAT(
        delivery_cycles(Fabric(parse_topology("mesh:5x4"), hardware),
                        {packet(0, destination, flits)}),
        ElementsAre(hops * hardware.hop_cycles + (hops + 1) * hardware.head_delay + flits + 3));
  }
}

TEST(Timing, OneVcFillsALinkOnlyIfItsDepthCoversTheCreditLoop) {
  EXPECT_THAT(delivery_cycles(fabric_of("line:2 vcs=1 hop-cycles=3 depth=6"), {packet(0, 1, 601)}),
              ElementsAre(3 + 601 + 3));
  EXPECT_THAT(delivery_cycles(fabric_of("line:2 vcs=1 hop-cycles=3 depth=5"), {packet(0, 1, 601)}),
              ElementsAre(3 + 601 + 3 + 120));
}

TEST(Timing, AnIdleStagedNetworkFollowsTheFormula) {
  EXPECT_THAT(delivery_cycles(fabric_of("omega:16"), {packet(3, 9, 5)}), ElementsAre(4));
  EXPECT_THAT(delivery_cycles(fabric_of("omega:16 stage-registers"), {packet(3, 9, 5)}),
              ElementsAre(4 + 4));
}

TEST(Timing, ASwitchAlternatesWholePacketsAndStartsWithTheUpperInput) {
  EXPECT_THAT(delivery_cycles(fabric_of("omega:2"),
                              {packet(0, 1, 3), packet(0, 1, 3), packet(1, 1, 2), packet(1, 1, 2)}),
              ElementsAre(2, 7, 4, 9));
}

TEST(Timing, ABackEndRefusesAPacketThatItCannotCarry) {
  Events events;
  const auto backend = make_fast_backend(fabric_of("mesh:2x2"));
  const NodeSet group(1);
  for (const Packet& bad : {packet(4, 0, 1), packet(0, 4, 1), packet(0, 1, 0), packet(0, 1, 256),
                            packet(~0U, 0, 1), packet(0, 0x80000003, 1), packet(0, 1, 0x80000000),
                            Packet{.mask = 1}, Packet{.via = Node{1}}, Packet{.group = &group}}) {
    const std::vector<Packet> offered{packet(0, 1, 1), bad, packet(3, 3, 255)};
    EXPECT_THAT(error_of([&] { backend->step(offered, events); }),
                HasSubstr("this back end takes"));
  }
}

}  // namespace
}  // namespace weft::test
