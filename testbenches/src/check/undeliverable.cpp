#include "check/undeliverable.hpp"

#include "hardware/terminal.hpp"

namespace weft::detail {

UndeliverablePackets::UndeliverablePackets(RouterFabric fabric, std::uint64_t seed)
    : fabric_(std::move(fabric)), random_(seed) {
  for (std::uint32_t node = 0; fabric_.hardware().multicast && node < fabric_.terminals(); ++node)
    everybody_.set(node);
}

std::optional<Packet> UndeliverablePackets::spoil(Packet packet) {
  constexpr double kShareOfTries = 0.1;
  if (!random_.chance(kShareOfTries)) return std::nullopt;
  Flit head;
  if (fabric_.hardware().multicast) {
    packet.destination = Node{random_.below(fabric_.terminals())};
    packet.group = std::array<const NodeSet*, 3>{&nobody_, &everybody_, nullptr}[random_.below(3)];
    head.destinations = packet.destinations();
  } else {
    packet.destination = Node{random_.below(1U << fabric_.tag_bits(false))};
    packet.via = Node{random_.below(1U << fabric_.via_bits(false))};
    head.tag = raw(packet.destination);
    head.via = raw(packet.via);
  }
  return is_deliverable(fabric_, packet.source, head) ? std::nullopt : std::optional(packet);
}

}  // namespace weft::detail
