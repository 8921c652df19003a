#pragma once

#include <bit>
#include <cstdint>

namespace weft::detail {

/// Admits one broadcast at a time to a staged network (docs/timing.md).
class BroadcastGate {
 public:
  static constexpr std::uint32_t kShut = ~0U;

  explicit BroadcastGate(std::uint32_t ports) : ports_(ports), last_winner_(ports - 1) {}

  /// The input whose broadcast may pass in this cycle, or kShut.
  std::uint32_t open_for() const { return open_for_; }

  /// Starts the end of a cycle. `waits(input)` says whether the input offered a broadcast in it.
  template <typename Waits>
  void arbitrate(Waits waits) {
    if (open_for_ != kShut || tails_inside_ != 0) return;
    for (std::uint32_t step = 1; step <= ports_; ++step) {
      const std::uint32_t input = (last_winner_ + step) & (ports_ - 1);
      if (!waits(input)) continue;
      open_for_ = last_winner_ = input;
      return;
    }
  }

  // The tails of a broadcast that moved in the cycle; call these after `arbitrate`.
  void tail_entered(std::uint32_t mask) {
    open_for_ = kShut;
    tails_inside_ += 1 << std::popcount(mask);
  }
  void tail_left() { --tails_inside_; }

  bool idle() const { return open_for_ == kShut && tails_inside_ == 0; }

 private:
  std::uint32_t ports_;
  std::uint32_t last_winner_;
  std::uint32_t open_for_ = kShut;
  std::int32_t tails_inside_ = 0;
};

}  // namespace weft::detail
