#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <vector>
#include <weft/traffic/packet.hpp>

#include "sim/fast/queue_planes.hpp"

namespace weft::detail {

/// What every hop reads of a head. Record 0 stands for no packet, and has no flits.
template <typename Lane>
struct HeadRecord {
  Handle next = 0;  ///< the head behind it in its queue
  Address destination = 0;
  std::uint32_t links = 0;  ///< that it has crossed
  Lane port = 0;            ///< with `vcs`, its hop out of the router that it is in
  Lane vcs = 0;
  Lane flits = 0;

  void set_hop(Hop hop) {
    port = static_cast<Lane>(raw(hop.port));
    vcs = static_cast<Lane>(hop.vcs);
  }
};

/// What a head has only in fabrics that are not plain (QueuePlanes::plain).
struct HeadExtra {
  Address via = 0;
  std::uint32_t second = 0;  ///< this and `escape` are Hop::packed()
  std::uint32_t escape = 0;
  BranchTable::Copy copy{};
};

/// The packets in one region of the fast router network, by handle, and the queues that link them.
template <typename Lane>
class HeadStore {
 public:
  /// For a loop to keep in registers. It is out of date once handles have been taken.
  struct View : LinkedQueues<HeadRecord<Lane>> {
    HeadPlanes<Lane> heads;
    std::size_t spare;

    /// Appends a head, and returns where to show it: at the queue if it is first there, and
    /// otherwise at the spare place, which saves a branch.
    std::size_t join(std::size_t queue, Handle handle) const {
      return spare ^ ((queue ^ spare) & this->push(queue, handle));
    }
  };

  HeadStore(const QueuePlanes<Lane>& planes, std::size_t region, bool multicast)
      : plain_(planes.plain()),
        multicast_(multicast),
        view_{{planes.ends(), nullptr}, planes.heads(), planes.spare(region)} {
    grow(1);
  }

  const View& view() const { return view_; }
  std::size_t size() const { return records_.size() - 1 - free_count_; }
  Packet* packets() { return packets_.data(); }
  const Packet& packet(Handle handle) const { return packets_[handle]; }
  HeadRecord<Lane>& record(Handle handle) { return records_[handle]; }
  HeadExtra& extra(Handle handle) { return extras_[handle]; }
  /// Those that a multicast has still to reach.
  NodeSet& destinations(Handle handle) { return destinations_[handle]; }

  /// Lets the lanes see a head, or with handle 0 no head, at the front of a queue.
  template <bool Plain>
  void show(const View& view, std::size_t queue, Handle handle) const {
    const HeadRecord<Lane>& shown = view.nodes[handle];
    view.heads.show(queue, {Port{shown.port}, shown.vcs}, shown.flits);
    if (Plain) return;
    const HeadExtra& more = extras_[handle];
    view.heads.show_choices(queue, Hop::unpack(more.second), Hop::unpack(more.escape));
    view.heads.at(queue, HeadField::more_copies) = more.copy.more_copies ? 1 : 0;
  }

  Handle add(Packet packet, HeadRecord<Lane> record) {
    if (free_count_ == 0) grow(1);
    const Handle handle = free_[--free_count_];
    packets_[handle] = packet;
    records_[handle] = record;
    return handle;
  }

  /// The end of an array of at least `count` free handles. A loop takes them from there downward,
  /// and then passes the last that it took to `take_handles_from`.
  const Handle* spare_handles(std::size_t count) {
    if (HWY_UNLIKELY(count > free_count_)) grow(count);
    return &free_[free_count_];
  }
  void take_handles_from(const Handle* lowest) { free_count_ = lowest - free_.data(); }

  /// Returns where the caller must write the `count` handles that it frees.
  Handle* release(std::size_t count) {
    free_count_ += count;
    return &free_[free_count_ - count];
  }

 private:
  HWY_NOINLINE void grow(std::size_t more) {
    const std::size_t before = std::max<std::size_t>(records_.size(), 1);
    const std::size_t size = before + std::max(more, before / 2);
    records_.resize(size);
    packets_.resize(size);
    free_.resize(size);
    if (!plain_) extras_.resize(size);
    if (multicast_) destinations_.resize(size);
    for (std::size_t handle = size; handle-- > before;) free_[free_count_++] = handle;
    view_.nodes = records_.data();
  }

  bool plain_;
  bool multicast_;
  View view_;
  std::vector<HeadRecord<Lane>> records_;
  std::vector<Packet> packets_;
  std::vector<HeadExtra> extras_;
  std::vector<NodeSet> destinations_;
  std::vector<Handle> free_;  // a stack
  std::size_t free_count_ = 0;
};

}  // namespace weft::detail
