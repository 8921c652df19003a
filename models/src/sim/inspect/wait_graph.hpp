#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include <weft/fabric/fabric.hpp>

namespace weft::detail {

/// A router's input queue.
struct QueueState {
  std::uint32_t occupancy = 0;
  std::uint32_t unread = 0;  ///< less those that a multicast keeps
  Hop held;                  ///< the output VC of a packet that is leaving; none at a head
  Route route;               ///< of the first head
};

/// A ring of queues that wait for each other and can never move, a line for each; or nothing.
/// `queues` is indexed by endpoint * VCs + VC.
std::vector<std::string> find_deadlock(const Fabric& fabric, const std::vector<QueueState>& queues);

}  // namespace weft::detail
