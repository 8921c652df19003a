#pragma once

#include <optional>
#include <weft/base/random.hpp>
#include <weft/traffic/packet.hpp>

#include "fabric/router_fabric.hpp"

namespace weft::detail {

/// What a source asks about each packet's route, on either kind of fabric. The functions of
/// packet.hpp do the same, but make one of these for each call.
class PacketRoutes {
 public:
  explicit PacketRoutes(const Fabric& fabric) : routers_(as_routers(fabric)) {}

  /// The random choices that the routing has for a packet.
  std::uint32_t vias() const { return routers_ ? routers_->navigator().vias() : 1; }
  /// Whether some pairs have no route.
  bool partial() const { return routers_ && routers_->navigator().traits().partial; }
  bool reaches(Node source, Node destination) const {
    return !partial() || routers_->reaches(source, destination);
  }

  bool has_route(const Packet& packet) const;
  void choose_via(Packet& packet, Random& random) const;

 private:
  std::optional<RouterFabric> routers_;
};

}  // namespace weft::detail
