#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/fast/router_lane_map.hpp"

namespace weft::detail {

/// The blocks of a region that must run. While packets are few, a block sleeps until a head is on
/// its way there. With many, all blocks run, which saves watching the heads.
class AwakeBlocks {
 public:
  AwakeBlocks(const RouterLaneMap& map, std::size_t region);

  const std::vector<std::uint32_t>& list() const { return awake_; }

  /// Whether `wake_for` must be told of each head that joins a queue.
  bool watches() const { return watches_; }
  void wake_for(std::size_t queue) { wake(map_.block_of_queue(queue)); }
  void wake(std::size_t block);

  /// `is_quiet(block)` says that it holds no flit, awaits none, and has all its credits.
  template <typename IsQuiet>
  void end_cycle(std::size_t packets, IsQuiet is_quiet) {
    if (--cycles_left_ > 0 || !begin_period(packets)) return;
    std::erase_if(awake_, [&](std::uint32_t block) {
      // What a block last sent must leave the ring of frames, so it runs on for one more period.
      State& state = states_[block];
      state = state == State::drowsy ? State::asleep : is_quiet(block) ? State::drowsy : state;
      return state == State::asleep;
    });
  }

 private:
  enum class State : std::uint8_t { asleep, drowsy, busy };

  bool begin_period(std::size_t packets);

  const RouterLaneMap& map_;
  std::vector<std::uint32_t> own_;
  std::vector<std::uint32_t> awake_;
  std::vector<State> states_;
  std::size_t period_;
  std::size_t cycles_left_;
  bool watches_ = true;
};

}  // namespace weft::detail
