#pragma once

#include <cstddef>
#include <memory>
#include <vector>
#include <weft/sim/packet_table.hpp>

namespace weft {

/// Many queues of handles, linked through the handles, so that a queue costs 8 bytes at any depth.
/// A handle is in one queue at most. Nothing here branches, since occupancy is unpredictable.
/// Copies share the queues, and each links handles of its own; a queue belongs to one of them.
class PacketQueues {
 public:
  struct Ends {
    Handle first = 0;
    Handle last = 0;
  };

  /// Plain pointers, which stay in registers across the byte stores of a hot loop.
  struct View {
    Ends* ends;
    Handle* next;

    /// 0 if the queue is empty.
    Handle front(std::size_t queue) const { return ends[queue].first; }

    /// Returns all ones if the queue was empty, and otherwise 0.
    Handle push(std::size_t queue, Handle handle) const {
      const Ends before = ends[queue];
      const Handle was_empty = -static_cast<Handle>(before.first == 0);
      next[before.last & ~was_empty] = handle;
      next[handle] = 0;
      ends[queue] = {before.first | (handle & was_empty), handle};
      return was_empty;
    }

    /// Returns the new front.
    Handle pop(std::size_t queue) const { return ends[queue].first = next[ends[queue].first]; }
  };

  explicit PacketQueues(std::size_t queues) : ends_(std::make_shared<Ends[]>(queues)) {}

  /// A view that can hold the handles of `table`, until that grows.
  View view(const PacketTable& table) {
    if (next_.size() < table.handles()) next_.resize(2 * table.handles());
    return {ends_.get(), next_.data()};
  }

 private:
  std::shared_ptr<Ends[]> ends_;
  std::vector<Handle> next_;
};

}  // namespace weft
