#pragma once

#include <array>
#include <cstdint>
#include <weft/base/node_set.hpp>
#include <weft/fabric/hardware.hpp>
#include <weft/topology/staged.hpp>

namespace weft {

/// The data bits of a flit, word 0 lowest. Bits above the fabric's width are zero.
using Payload = std::array<std::uint64_t, Hardware::kMaxWidth / 64>;

/// What a link carries in one cycle.
struct Flit {
  bool head = false;  ///< only on links with credits
  bool last = false;
  std::uint32_t mask = 0;  ///< the stages that broadcast it
  Tag tag = 0;             ///< a routing tag, a destination, or inside a router network an address
  std::uint32_t packet = 0;  ///< a label for checkers, which no wire carries
  std::uint32_t via = 0;     ///< like `tag`, for routings that make a random choice
  Payload data{};
  NodeSet destinations{};  ///< in place of `tag`, for routers with multicast

  bool operator==(const Flit&) const = default;
};

/// How much of a Flit a fabric uses. Most use a ninth of it, and the rest stays zero, so copying
/// only that part keeps a model in the processor's cache.
class FlitExtent {
 public:
  /// All of it.
  FlitExtent() = default;
  explicit FlitExtent(const Hardware& hardware)
      : wide_(hardware.width > 64), multicast_(hardware.multicast) {}

  void copy(Flit& to, const Flit& from) const {
    to.head = from.head;
    to.last = from.last;
    to.mask = from.mask;
    to.tag = from.tag;
    to.packet = from.packet;
    to.via = from.via;
    copy_data(to, from);
    if (multicast_) to.destinations = from.destinations;
  }

  void copy_data(Flit& to, const Flit& from) const {
    to.data[0] = from.data[0];
    if (wide_) to.data = from.data;
  }

  bool equal(const Flit& a, const Flit& b) const {
    return a.data[0] == b.data[0] && a.last == b.last && a.head == b.head && a.tag == b.tag &&
           a.mask == b.mask && a.packet == b.packet && a.via == b.via &&
           (!wide_ || a.data == b.data) && (!multicast_ || a.destinations == b.destinations);
  }

 private:
  bool wide_ = true;
  bool multicast_ = true;
};

}  // namespace weft
