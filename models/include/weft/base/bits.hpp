#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace weft::detail {

/// The bits needed to number `count` things.
constexpr std::uint32_t bits_for(std::uint64_t count) {
  return count <= 1 ? 0 : static_cast<std::uint32_t>(std::bit_width(count - 1));
}

constexpr std::uint64_t low_bits(std::uint32_t count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

constexpr std::uint32_t bit_at(std::uint64_t word, std::uint32_t index) {
  return static_cast<std::uint32_t>(word >> index & 1);
}

constexpr std::size_t divide_up(std::size_t count, std::size_t size) {
  return (count + size - 1) / size;
}

constexpr std::size_t round_up(std::size_t count, std::size_t size) {
  return divide_up(count, size) * size;
}

}  // namespace weft::detail
