#include <weft/base/random.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/random.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// The compiler turns these loops into the vectors of each instruction set.
HWY_BEFORE_NAMESPACE();
namespace weft::HWY_NAMESPACE {

void mix_steps(std::uint64_t word, std::uint64_t step, std::span<std::uint64_t> results) {
  for (std::uint64_t& result : results) result = detail::mix(word += step);
}

std::uint64_t sum_pairs(std::span<const std::uint64_t> firsts, const std::uint64_t* seconds) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < firsts.size(); ++i)
    sum += detail::mix(detail::mix(firsts[i]) ^ seconds[i]);
  return sum;
}

}  // namespace weft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft {

HWY_EXPORT(mix_steps);
HWY_EXPORT(sum_pairs);

void Random::fill(std::span<std::uint64_t> words) {
  HWY_DYNAMIC_DISPATCH(mix_steps)(state_, kStep, words);
  state_ += kStep * words.size();
}

std::uint64_t detail::sum_of_mixed_pairs(std::span<const std::uint64_t> firsts,
                                         std::span<const std::uint64_t> seconds) {
  return HWY_DYNAMIC_DISPATCH(sum_pairs)(firsts, seconds.data());
}

}  // namespace weft
#endif
