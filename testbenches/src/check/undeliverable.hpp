#pragma once

#include <optional>
#include <weft/base/random.hpp>
#include <weft/traffic/packet.hpp>

#include "fabric/router_fabric.hpp"

namespace weft::detail {

/// Makes packets of every kind that fit a fabric's pins and cannot be delivered: those with a
/// destination or a via that does not exist or has no route, and multicasts to nobody.
class UndeliverablePackets {
 public:
  UndeliverablePackets(RouterFabric fabric, std::uint64_t seed);

  /// Now and then, `packet` with such a header. It must not outlive this object.
  std::optional<Packet> spoil(Packet packet);

 private:
  RouterFabric fabric_;
  Random random_;
  NodeSet nobody_;
  NodeSet everybody_;
};

}  // namespace weft::detail
