#include <weft/base/error.hpp>
#include <weft/traffic/packet.hpp>
#include <weft/traffic/workload.hpp>

namespace weft {

void Workload::check() const {
  if (load) require_range("load", *load, 0, 1);
  if (packet_flits) require_range("packet-flits", *packet_flits, 1, Packet::kMaxFlits);
  if (broadcast_share) require_range("broadcast-share", *broadcast_share, 0, 1);
  if (warmup) require_range("warmup", *warmup, 0, kMaxCycles);
  if (cycles) require_range("cycles", *cycles, 1, kMaxCycles);
}

}  // namespace weft
