#pragma once

#include "fabric/router_fabric.hpp"
#include "hardware/router_layout.hpp"
#include "sim/fast/plane_array.hpp"
#include "sim/fast/router_lane_map.hpp"
#include "sim/packet_queues.hpp"

namespace weft::detail {

template <std::size_t Lanes>
std::size_t queue_at(std::size_t slot, std::size_t vc, std::size_t vcs) {
  return (slot / Lanes * vcs + vc) * Lanes + slot % Lanes;
}

/// For each slot, the flit that it last bid with.
template <typename Lane>
struct BidPlanes {
  Lane* queue;  ///< the number of the input VC
  Lane* port;   ///< the output; less the input, unless ports are in lanes
  Lane* input;  ///< only with ports in lanes, where the difference would not fit
  Lane* vc;     ///< the output VC, one-hot
};

/// For each terminal, what its lane knows of its run (see SourceRuns).
template <typename Lane>
struct RunPlanes {
  Lane* waiting;  ///< packets of the run that have not started
  Lane* flits;    ///< of each
  Lane* has_backlog;
};

/// What the vector and the scalar half of the fast router network share. Each region touches only
/// the queues and the slots of its own blocks.
template <typename Lane>
class QueuePlanes {
 public:
  QueuePlanes(const Fabric& fabric, const RouterLaneMap& map)
      : plain_(!fabric.hardware().multicast && !fabric.navigator().adaptive() &&
               !fabric.navigator().has_context()),
        slots_(map.slots()),
        queues_(slots_ * fabric.vcs()),
        // An odd number of lines keeps the fields of a queue out of one set of the cache.
        field_stride_(spare(map.regions()) / kLine * kLine | kLine),
        ends_(queues_),
        heads_(field_stride_ * (plain_ ? kPlainHeadFields : kHeadFields)),
        bids_(4 * slots_),
        terminals_(map.terminal_slots()),
        runs_(3 * terminals_) {}

  /// Whether a head needs only its destination, and gets only one hop.
  bool plain() const { return plain_; }
  /// A place in the head planes that no lane reads, in a cache line of the region's own.
  std::size_t spare(std::size_t region) const { return queues_ + (region + 1) * kLine; }

  QueueEnds* ends() const { return ends_.data(); }
  HeadPlanes<Lane> heads() const { return {heads_.data(), field_stride_}; }
  BidPlanes<Lane> bids() const {
    return {bids_.data(), bids_.data() + slots_, bids_.data() + 2 * slots_,
            bids_.data() + 3 * slots_};
  }
  RunPlanes<Lane> runs(std::size_t first_slot) const {
    Lane* const first = runs_.data() + first_slot;
    return {first, first + terminals_, first + 2 * terminals_};
  }

 private:
  static constexpr std::size_t kLine = 64 / sizeof(Lane);

  bool plain_;
  std::size_t slots_;
  std::size_t queues_;
  std::size_t field_stride_;
  PlaneArray<QueueEnds> ends_;
  PlaneArray<Lane> heads_;
  PlaneArray<Lane> bids_;
  std::size_t terminals_;
  PlaneArray<Lane> runs_;
};

}  // namespace weft::detail
