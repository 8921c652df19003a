#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hardware/request.hpp"

namespace weft::detail {

/// A router's input queue.
struct QueueState : Front {
  std::uint32_t occupancy = 0;
  std::uint32_t unread = 0;  ///< the same, less the flits that a multicast keeps for its next copy
};

/// A ring of queues that wait for each other and can never move, a line for each; or nothing.
/// `queues` is indexed by endpoint * VCs + VC.
std::vector<std::string> find_deadlock(const RouterFabric& fabric,
                                       const std::vector<QueueState>& queues);

}  // namespace weft::detail
