#pragma once

#include <cstdint>
#include <vector>

namespace weft::detail {

/// The blocks that must run in each rank of a staged network. While packets are few, only those
/// that hold or receive a flit do. With many, all blocks run, which saves watching the flits.
class AwakeSwitches {
 public:
  /// A packet keeps about `blocks_of_a_packet` awake.
  AwakeSwitches(std::size_t ranks, std::size_t blocks_in_a_rank, std::size_t blocks_of_a_packet);

  const std::vector<std::uint32_t>& in(std::size_t rank) const { return lists_[rank]; }

  void begin_cycle(std::size_t packets) {
    if (--cycles_left_ == 0) begin_period(packets);
  }
  /// Whether blocks may sleep in this cycle.
  bool watches() const { return watches_; }

  void wake(std::size_t rank, std::uint32_t block) {
    std::uint8_t& is_awake = is_awake_[rank * blocks_ + block];
    if (is_awake == 0) lists_[rank].push_back(block);
    is_awake = 1;
  }

  template <typename Sleeps>
  void let_sleep(std::size_t rank, Sleeps sleeps) {
    std::erase_if(lists_[rank], [&](std::uint32_t block) {
      const bool asleep = sleeps(block);
      is_awake_[rank * blocks_ + block] = asleep ? 0 : 1;
      return asleep;
    });
  }

 private:
  void begin_period(std::size_t packets);

  std::size_t blocks_;
  std::size_t few_packets_;
  std::vector<std::vector<std::uint32_t>> lists_;
  std::vector<std::uint8_t> is_awake_;
  std::size_t cycles_left_ = 1;
  bool watches_ = true;
};

}  // namespace weft::detail
