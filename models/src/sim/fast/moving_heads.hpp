#pragma once

#include <array>
#include <cstdint>

#include "sim/fast/router_lane_map.hpp"
#include "sim/packet_table.hpp"

namespace weft::detail {

/// The heads that are between two queues, an entry of each array for each, so that routing can take
/// them all in one call. The arrays have a fixed size, so that one register reaches them all.
struct MovingHeads {
  static constexpr std::size_t kMostLaunched = 256;  ///< from terminals, which come first
  static constexpr std::size_t kMostGranted = 768;   ///< from routers

  using Words = std::array<std::uint32_t, kMostLaunched + kMostGranted + RouteBatch::kPadding>;

  alignas(64) Words moving;  ///< the queue that a head leaves, and once it has left, its handle
  Words targets;             ///< the queue that it joins
  // As in HeadBatch.
  Words routers;
  Words destinations;
  Words vias;
  Words arrivals;
  Words first;
  Words second;
  Words escape;

  void launch(std::size_t place, Handle handle, RouterLaneMap::Exit entry, Address destination) {
    moving[place] = handle;
    targets[place] = entry.queue;
    routers[place] = entry.router;
    destinations[place] = destination;
  }

  HeadBatch heads(std::size_t count) {
    return {
        {count, routers.data(), destinations.data(), first.data(), second.data(), escape.data()},
        vias.data(),
        arrivals.data()};
  }
};

}  // namespace weft::detail
