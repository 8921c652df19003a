#pragma once

#include <cstdint>
#include <vector>
#include <weft/traffic/packet.hpp>

namespace weft::detail {

/// The number of a packet while it is in a network. It is never 0, and is used again afterwards.
using Handle = std::uint32_t;

/// The packets in a network.
class PacketTable {
 public:
  Handle add(const Packet& packet) { return add(packet, packet.copies()); }

  Handle add(const Packet& packet, std::uint32_t copies) {
    if (free_.empty()) {
      free_.push_back(static_cast<Handle>(packets_.size()));
      packets_.emplace_back();
      copies_left_.emplace_back();
    }
    const Handle handle = free_.back();
    free_.pop_back();
    packets_[handle] = packet;
    copies_left_[handle] = copies;
    return handle;
  }

  const Packet& operator[](Handle handle) const { return packets_[handle]; }

  /// One copy has left the network. The handle is free after the last.
  void release(Handle handle) {
    if (--copies_left_[handle] == 0) free_.push_back(handle);
  }

  bool holds(Handle handle) const { return handle < handles() && copies_left_[handle] > 0; }
  std::size_t size() const { return handles() - 1 - free_.size(); }
  /// Above every handle given out so far.
  std::size_t handles() const { return packets_.size(); }

 private:
  std::vector<Packet> packets_{1};
  std::vector<std::uint32_t> copies_left_{0};
  std::vector<Handle> free_;
};

}  // namespace weft::detail
