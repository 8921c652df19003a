#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace weft {

namespace detail {

/// Scrambles a word so that every input bit affects every output bit (the SplitMix64 finalizer).
constexpr std::uint64_t mix(std::uint64_t word) {
  word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
  word = (word ^ word >> 27) * 0x94d049bb133111eb;
  return word ^ word >> 31;
}

/// The sum of mix(mix(first) ^ second) over the pairs.
std::uint64_t sum_of_mixed_pairs(std::span<const std::uint64_t> firsts,
                                 std::span<const std::uint64_t> seconds);

}  // namespace detail

/// The random numbers that a Pattern draws, by SplitMix64. The standard distributions differ
/// between libraries, and a seed must give the same run everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(detail::mix(seed)) {}

  /// 64 random bits.
  std::uint64_t next() { return detail::mix(state_ += kStep); }
  /// As many words as `next` would give, but faster.
  void fill(std::span<std::uint64_t> words);
  /// Makes the last `count` words come again.
  void take_back(std::size_t count) { state_ -= kStep * count; }

  /// Uniform from 0 to `bound` - 1. The second form takes a word that was drawn before.
  std::uint32_t below(std::uint32_t bound) { return below(bound, next()); }
  static std::uint32_t below(std::uint32_t bound, std::uint64_t word) {
    return static_cast<std::uint32_t>((word >> 21 << 21) * static_cast<__uint128_t>(bound) >> 64);
  }

  /// Uniform in (0, 1].
  double unit() { return unit(next()); }
  static double unit(std::uint64_t word) {
    return static_cast<double>(static_cast<std::int64_t>(word >> 11) + 1) * 0x1p-53;
  }

  /// True with this probability.
  bool chance(double probability) { return unit() <= probability; }

  /// Puts the items in a random order.
  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (auto left = static_cast<std::uint32_t>(items.size()); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;

  std::uint64_t state_;
};

}  // namespace weft
