#pragma once

#include "fabric/router_fabric.hpp"
#include "hardware/router_layout.hpp"
#include "sim/fast/plane_array.hpp"
#include "sim/fast/router_lane_map.hpp"
#include "sim/packet_queues.hpp"

namespace weft::detail {

/// The number of the queue that a slot has for a VC. A vector of slots has a vector of queues for
/// each.
template <std::size_t Lanes>
std::size_t queue_at(std::size_t slot, std::size_t vc, std::size_t vcs) {
  return (slot / Lanes * vcs + vc) * Lanes + slot % Lanes;
}

/// For each slot, the last bid of its input. The scalar half reads here where a granted head goes.
template <typename Lane>
struct BidPlanes {
  Lane* queue;  ///< the number of the input VC
  /// The output's number minus the input's, which is how many rows lie between their slots. With
  /// ports in lanes that difference would not fit, so this is the output's number alone.
  Lane* port;
  Lane* input;  ///< the input's number; only with ports in lanes
  Lane* vc;     ///< the output VC, one-hot
};

/// For each terminal, what its lane knows of its run (see SourceRuns).
template <typename Lane>
struct RunPlanes {
  Lane* waiting;      ///< packets of the run that have not started
  Lane* flits;        ///< the length of each
  Lane* has_backlog;  ///< 1 if more packets wait behind the run
};

/// What the vector and the scalar half of the fast router network share. Each region touches only
/// the queues and the slots of its own blocks.
template <typename Lane>
class QueuePlanes {
 public:
  QueuePlanes(const RouterFabric& fabric, const RouterLaneMap& map)
      : plain_(!fabric.hardware().multicast && !fabric.navigator().adaptive() &&
               !fabric.navigator().has_context()),
        slots_(map.slots()),
        queues_(slots_ * fabric.vcs()),
        // An odd number of cache lines apart, the fields of a queue do not evict each other.
        field_stride_(spare(map.regions()) / kLine * kLine | kLine),
        ends_(queues_),
        heads_(field_stride_ * (plain_ ? kPlainHeadFields : kHeadFields)),
        bids_(4 * slots_),
        terminals_(map.terminal_slots()),
        runs_(3 * terminals_) {}

  /// Whether a head needs only its destination, and gets only one hop.
  bool plain() const { return plain_; }
  /// A place in the head planes that no lane reads. A region writes there in place of branching
  /// around a write, and has a cache line of its own for it.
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
