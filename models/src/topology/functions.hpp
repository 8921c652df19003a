#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <weft/topology/permutation.hpp>

// The interconnection functions: named permutations of node numbers.
namespace weft::detail {

/// Rotates the low `bits` of `x` left by one: the perfect shuffle, or a sub-shuffle.
constexpr std::uint32_t shuffle_bits(std::uint32_t x, std::uint32_t bits) {
  const std::uint32_t field = (1U << bits) - 1;
  return (x & ~field) | (x << 1 & field) | (x & field) >> (bits - 1);
}

constexpr std::uint32_t unshuffle_bits(std::uint32_t x, std::uint32_t bits) {
  const std::uint32_t field = (1U << bits) - 1;
  return (x & ~field) | (x & field) >> 1 | (x & 1) << (bits - 1);
}

constexpr std::uint32_t swap_bits(std::uint32_t x, std::uint32_t one, std::uint32_t other) {
  const std::uint32_t differ = (x >> one ^ x >> other) & 1;
  return x ^ (differ << one | differ << other);
}

/// Reverses the low `bits` of `x`.
constexpr std::uint32_t reverse_bits(std::uint32_t x, std::uint32_t bits) {
  for (std::uint32_t bit = 0; bit < bits / 2; ++bit) x = swap_bits(x, bit, bits - 1 - bit);
  return x;
}

/// log2 of `size`. Throws an InputError, which speaks of `what`, if it is not a power of two.
std::uint32_t require_power_of_two(std::uint64_t size, std::string_view what);

/// The function with that name (`shuffle`, `cube_2`, `pm2-1`, `shift+3`), or nothing if there is no
/// such name. Throws an InputError if it does not exist at this size.
std::optional<Permutation> interconnection_function(std::string_view name, std::uint32_t size);

/// For messages and help; `I`, `K` and `C` stand for numbers.
std::vector<std::string> function_names();

}  // namespace weft::detail
