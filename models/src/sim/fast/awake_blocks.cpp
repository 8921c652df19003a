#include "sim/fast/awake_blocks.hpp"

namespace weft::detail {

AwakeBlocks::AwakeBlocks(const RouterLaneMap& map, std::size_t region)
    : map_(map), states_(map.blocks()), period_(map.frames() + 1), cycles_left_(period_) {
  for (std::uint32_t block = 0; block < map.blocks(); ++block) {
    if (map.region_of(block) == region) own_.push_back(block);
  }
}

void AwakeBlocks::wake(std::size_t block) {
  if (states_[block] == State::asleep) awake_.push_back(block);
  states_[block] = State::busy;
}

bool AwakeBlocks::begin_period(std::size_t packets) {
  cycles_left_ = period_;
  const bool watched = watches_;
  watches_ = packets < own_.size();
  if (watched && !watches_) {
    awake_ = own_;
    for (const std::uint32_t block : own_) states_[block] = State::busy;
  }
  return watches_;
}

}  // namespace weft::detail
