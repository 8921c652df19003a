#include <weft/fabric/fabric.hpp>
#include <weft/traffic/packet.hpp>

#include "fabric/router_fabric.hpp"

namespace weft {

using namespace detail;

bool has_route(const Fabric& fabric, const Packet& packet) {
  if (!fabric.has_routers() || !fabric.navigator().traits().partial) return true;
  if (packet.group == nullptr) {
    if (fabric.navigator().vias() == 1) return fabric.reaches(packet.source, packet.destination);
    return fabric.reaches(packet.source, packet.via) &&
           fabric.reaches(packet.via, packet.destination);
  }
  for (std::uint32_t terminal = 0; terminal < fabric.terminals(); ++terminal) {
    if (packet.group->test(terminal) && !fabric.reaches(packet.source, Node{terminal}))
      return false;
  }
  return true;
}

bool has_direct_route(const Fabric& fabric, Node source, Node destination) {
  return !fabric.has_routers() || !fabric.navigator().traits().partial ||
         fabric.reaches(source, destination);
}

void choose_via(const Fabric& fabric, Packet& packet, Random& random) {
  if (!fabric.has_routers() || fabric.navigator().vias() == 1) return;
  packet.via = Node{random.below(fabric.navigator().vias())};
  if (!has_direct_route(fabric, packet.source, packet.via) ||
      !has_direct_route(fabric, packet.via, packet.destination))
    packet.via = packet.source;
}

}  // namespace weft
