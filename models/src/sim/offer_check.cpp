#include "sim/offer_check.hpp"

#include <weft/base/error.hpp>

#include "fabric/router_fabric.hpp"

namespace weft::detail {

void OfferCheck::check_in_full(const Packet& packet) const {
  const Hardware& hardware = fabric_.hardware();
  const auto require = [&](bool holds, const char* what, std::uint64_t limit) {
    if (holds) return;
    throw InputError("packet {}, of {} flits from {} to {}: this back end takes {} {}", packet.id,
                     packet.flits, raw(packet.source), raw(packet.destination), what, limit);
  };
  require(packet.flits - 1 < max_flits_, "flits from 1 to", max_flits_);
  require(is_in_range(packet), "terminals below", terminals_);
  const Tag masks = hardware.broadcast ? fabric_.staged().broadcast_stages() : 0;
  require(packet.mask <= masks, "masks up to", masks);
  const std::uint32_t vias = fabric_.has_routers() ? fabric_.navigator().vias() : 1;
  require(raw(packet.via) < vias, "vias below", vias);
  if (packet.group != nullptr) {
    require(hardware.multicast && packet.flits <= hardware.depth, "multicasts of flits up to",
            hardware.multicast ? hardware.depth : 0);
    require(packet.group->any() && (*packet.group >> terminals_).none(),
            "groups of one or more terminals below", terminals_);
  }
  if (!has_route(fabric_, packet))
    throw InputError("packet {} has no route from {}; ask Fabric::reaches first", packet.id,
                     raw(packet.source));
}

}  // namespace weft::detail
