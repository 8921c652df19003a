#pragma once

#include <cstddef>
#include <vector>

#include "sim/packet_table.hpp"

namespace weft::detail {

struct QueueEnds {
  Handle first = 0;
  Handle last = 0;
};

/// Many queues of handles, linked through the `next` of each handle's Node, so that a queue costs 8
/// bytes at any depth. A handle is in one queue at most. Nothing here branches, since occupancy is
/// unpredictable, and the pointers stay in registers across the byte stores of a hot loop.
template <class Node>
struct LinkedQueues {
  QueueEnds* ends;
  Node* nodes;

  /// 0 if the queue is empty.
  Handle front(std::size_t queue) const { return ends[queue].first; }

  /// Returns all ones if the queue was empty, and otherwise 0.
  Handle push(std::size_t queue, Handle handle) const {
    const QueueEnds before = ends[queue];
    const Handle was_empty = -static_cast<Handle>(before.first == 0);
    nodes[before.last & ~was_empty].next = handle;
    nodes[handle].next = 0;
    ends[queue] = {before.first | (handle & was_empty), handle};
    return was_empty;
  }

  /// Returns the new front.
  Handle pop(std::size_t queue) const { return ends[queue].first = nodes[ends[queue].first].next; }
};

/// Such queues, for the handles of a PacketTable.
class PacketQueues {
  struct Link {
    Handle next = 0;
  };

 public:
  using View = LinkedQueues<Link>;

  explicit PacketQueues(std::size_t queues) : ends_(queues) {}

  /// A view that can hold the handles of `table`, until that grows.
  View view(const PacketTable& table) {
    if (links_.size() < table.handles()) links_.resize(2 * table.handles());
    return {ends_.data(), links_.data()};
  }

 private:
  std::vector<QueueEnds> ends_;
  std::vector<Link> links_;
};

}  // namespace weft::detail
