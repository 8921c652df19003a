#include <weft/fabric/fabric.hpp>
#include <weft/traffic/packet.hpp>

namespace weft {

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

}  // namespace weft
