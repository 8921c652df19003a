#pragma once

#include <utility>
#include <vector>

#include "sim/fast/head_store.hpp"

namespace weft::detail {

/// The heads that leave a region for others. A head takes two cycles or more to the next router, so
/// the other region can learn of it a cycle late. Two sets of boxes take turns: one is read by the
/// other threads while this one fills the second.
template <typename Lane>
class HeadOutboxes {
 public:
  struct Migrant {
    Packet packet;
    HeadRecord<Lane> record;
    std::uint32_t queue;  ///< that it joins
  };
  struct alignas(64) Box {
    std::vector<Migrant> migrants;
    std::vector<HeadExtra> extras;  ///< one for each migrant, unless the fabric is plain
  };

  explicit HeadOutboxes(std::size_t regions) : filling_(regions), sent_(regions) {}

  /// For the heads that leave in this cycle.
  Box& to(std::size_t region) {
    has_heads_ = true;
    return filling_[region];
  }
  /// Those that left in the last cycle.
  const Box& sent_to(std::size_t region) const { return sent_[region]; }

  /// Call it for every region between cycles. Returns whether heads are on their way to others.
  bool turn() {
    std::swap(filling_, sent_);
    for (Box& box : filling_) {
      box.migrants.clear();
      box.extras.clear();
    }
    return std::exchange(has_heads_, false);
  }

 private:
  std::vector<Box> filling_;
  std::vector<Box> sent_;
  bool has_heads_ = false;
};

}  // namespace weft::detail
