#include "sim/fast/awake_switches.hpp"

#include <numeric>

namespace weft::detail {
namespace {

constexpr std::size_t kPeriod = 16;
// A block that is watched costs about this many times as much.
constexpr std::size_t kCostOfWatching = 3;

}  // namespace

AwakeSwitches::AwakeSwitches(std::size_t ranks, std::size_t blocks_in_a_rank,
                             std::size_t blocks_of_a_packet)
    : blocks_(blocks_in_a_rank),
      few_packets_(ranks * blocks_ / (kCostOfWatching * blocks_of_a_packet)),
      lists_(ranks),
      is_awake_(ranks * blocks_) {}

void AwakeSwitches::begin_period(std::size_t packets) {
  cycles_left_ = kPeriod;
  const bool watched = watches_;
  watches_ = packets <= few_packets_;
  if (watches_ || !watched) return;
  is_awake_.assign(is_awake_.size(), 1);
  for (std::vector<std::uint32_t>& list : lists_) {
    list.resize(blocks_);
    std::iota(list.begin(), list.end(), 0);
  }
}

}  // namespace weft::detail
