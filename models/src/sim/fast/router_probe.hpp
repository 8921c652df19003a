#pragma once

#include <functional>

#include "hardware/router_layout.hpp"
#include "sim/fast/router_lane_map.hpp"
#include "sim/inspect/inspection.hpp"

namespace weft::detail {

/// Reads the planes of the fast router network between cycles.
template <typename Lane>
class RouterProbe final : public Inspection {
 public:
  struct Planes {
    const Lane* routers;
    const Lane* frames;
    HeadPlanes<Lane> heads;
  };

  /// `next_frame` is that of the cycle to come. `first_packet` gives the id at the front of a
  /// queue.
  RouterProbe(RouterFabric fabric, const RouterLaneMap& map, Planes planes,
              const std::size_t& next_frame,
              std::function<std::uint64_t(std::size_t)> first_packet);

  void sent(std::span<VcSet> links) const override;
  void queues(std::span<QueueProbe> queues) const override;
  std::vector<std::string> find_deadlock() const;

 private:
  const Lane* last_frame() const;

  RouterFabric fabric_;
  const RouterLaneMap& map_;
  Planes planes_;
  const std::size_t& next_frame_;
  std::function<std::uint64_t(std::size_t)> first_packet_;
  mutable std::vector<std::uint32_t> flit_lanes_;  // of each endpoint, from the first use on
};

}  // namespace weft::detail
