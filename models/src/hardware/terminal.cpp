#include "hardware/terminal.hpp"

#include <weft/traffic/packet.hpp>

namespace weft::detail {

bool is_deliverable(const RouterFabric& fabric, Node source, const Flit& head) {
  Packet packet;
  packet.source = source;
  if (fabric.hardware().multicast) {
    if (head.destinations.none() || (head.destinations >> fabric.terminals()).any()) return false;
    packet.group = &head.destinations;
    return has_route(fabric, packet);
  }
  // Without a choice to make, the RTL has no pin for one.
  const std::uint32_t vias = fabric.navigator().vias();
  if (head.tag >= fabric.terminals() || (vias > 1 && head.via >= vias)) return false;
  packet.destination = static_cast<Node>(head.tag);
  packet.via = Node{head.via};
  return has_route(fabric, packet);
}

}  // namespace weft::detail
