#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>
#include <weft/fabric/fabric.hpp>

namespace weft {

/// Who sends how much to whom, when each terminal sends one flit a cycle.
struct Demand {
  struct Flow {
    Node source;
    double flits;
  };

  /// Replaces `flows` with those into a destination.
  std::function<void(Node destination, std::vector<Flow>& flows)> into;
  bool uniform = false;
  bool dense = false;  ///< most pairs have traffic
};

struct LinkLoads {
  /// Flits a cycle, by Graph::channel_index.
  std::vector<double> by_channel;
  /// False if the routing adapts; its choices are then taken as even.
  bool exact = true;
  std::uint64_t channels = 0;
  double max_load = 0;
  double mean_load = 0;
  double balance_index = 0;  ///< the standard deviation of the loads over their mean
  double terminal_load = 0;  ///< the most that one terminal receives
  std::optional<Socket> bottleneck;
};

/// The fabric has routers and one class. Pairs without a route are left out.
LinkLoads link_loads(const Fabric& fabric, const Demand& demand);

}  // namespace weft
