#include "topology/functions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>

#include "base/text.hpp"

namespace weft::detail {
namespace {

struct Arguments {
  std::uint32_t size;
  std::uint32_t bits;
  std::uint32_t k;  // the number at the end of the name
};

// Applies `function` to the top k bits.
template <std::uint32_t (*function)(std::uint32_t, std::uint32_t)>
std::uint32_t on_top_bits(std::uint32_t x, Arguments a) {
  const std::uint32_t rest = a.bits - a.k;
  return function(x >> rest, a.k) << rest | (x & ((1U << rest) - 1));
}

template <std::uint32_t (*function)(std::uint32_t, std::uint32_t)>
std::uint32_t on_low_bits(std::uint32_t x, Arguments a) {
  return function(x, a.k);
}

template <std::uint32_t (*function)(std::uint32_t, std::uint32_t)>
std::uint32_t on_all_bits(std::uint32_t x, Arguments a) {
  return function(x, a.bits);
}

std::uint32_t swap_end_bits(std::uint32_t x, std::uint32_t bits) {
  return swap_bits(x, 0, bits - 1);
}

std::uint32_t side_of(std::uint32_t size) {
  return static_cast<std::uint32_t>(std::lround(std::sqrt(size)));
}

enum class Sizes { any, power_of_two, square };

// A name that ends in a capital takes a number there: a bit Index, a count K of bits, or a
// Constant.
struct Function {
  std::string_view name;
  Sizes sizes;
  std::uint32_t (*apply)(std::uint32_t x, Arguments);
};

using U = std::uint32_t;
constexpr Sizes kBinary = Sizes::power_of_two;
constexpr auto kFunctions = std::to_array<Function>({
    {"identity", Sizes::any, [](U x, Arguments) { return x; }},
    {"exchange", kBinary, [](U x, Arguments) { return x ^ 1; }},
    {"cube_I", kBinary, [](U x, Arguments a) { return x ^ 1U << a.k; }},
    {"shuffle", kBinary, on_all_bits<shuffle_bits>},
    {"perfect-shuffle", kBinary, on_all_bits<shuffle_bits>},
    {"unshuffle", kBinary, on_all_bits<unshuffle_bits>},
    {"inverse-shuffle", kBinary, on_all_bits<unshuffle_bits>},
    {"sub-shuffle_K", kBinary, on_low_bits<shuffle_bits>},
    {"super-shuffle_K", kBinary, on_top_bits<shuffle_bits>},
    {"butterfly", kBinary, on_all_bits<swap_end_bits>},
    {"sub-butterfly_K", kBinary, on_low_bits<swap_end_bits>},
    {"super-butterfly_K", kBinary, on_top_bits<swap_end_bits>},
    {"bit-reverse", kBinary, on_all_bits<reverse_bits>},
    {"bit-reversal", kBinary, on_all_bits<reverse_bits>},
    {"bit-complement", Sizes::any, [](U x, Arguments a) { return a.size - 1 - x; }},
    {"transpose", Sizes::square, [](U x, Arguments a) { return x % a.k * a.k + x / a.k; }},
    {"shift+C", Sizes::any, [](U x, Arguments a) { return (x + a.k) % a.size; }},
    {"shift-C", Sizes::any, [](U x, Arguments a) { return (x + a.size - a.k) % a.size; }},
    {"pm2+I", kBinary, [](U x, Arguments a) { return (x + (1U << a.k)) % a.size; }},
    {"pm2-I", kBinary, [](U x, Arguments a) { return (x + a.size - (1U << a.k)) % a.size; }},
});

// People write cube_2, cube-2, cube:2 and cube2; a minus only counts where it is a sign.
std::string spelling_key(std::string_view name) {
  const std::string lower = canonical_name(name);
  const bool takes_sign = lower.starts_with("shift") || lower.starts_with("pm2");
  std::string key;
  for (const char letter : name) {
    if (std::string_view("_: +").find(letter) != std::string_view::npos) continue;
    if (letter != '-' || takes_sign) key += letter;
  }
  return canonical_name(key);
}

Arguments arguments_for(const Function& function, std::string_view name, std::uint32_t size,
                        std::uint64_t number) {
  if (function.sizes == Sizes::square) {
    if (side_of(size) * side_of(size) != size) {
      throw InputError("{} needs a square number of nodes, and {} is not one", name, size);
    }
    return {size, 0, side_of(size)};
  }
  const std::uint32_t bits = function.sizes == kBinary ? require_power_of_two(size, name) : 0;
  const char kind = function.name.back();
  if (kind == 'I' && number >= bits) {
    throw InputError("{}: {} nodes have bits 0 to {}; use one of those", name, size, bits - 1);
  }
  if (kind == 'K' && (number < 1 || number > bits)) {
    throw InputError("{}: {} nodes have {} bits; use a count from 1 to {}", name, size, bits, bits);
  }
  return {size, bits, static_cast<std::uint32_t>(kind == 'C' ? number % size : number)};
}

}  // namespace

std::uint32_t require_power_of_two(std::uint64_t size, std::string_view what) {
  if (size < 2 || !std::has_single_bit(size)) {
    const std::uint64_t below = std::bit_floor(std::clamp<std::uint64_t>(size, 2, 1ULL << 62));
    throw InputError("{} needs a size that is a power of two, and {} is not; use {} or {}", what,
                     size, below, 2 * below);
  }
  return bits_for(size);
}

std::optional<Permutation> interconnection_function(std::string_view name, std::uint32_t size) {
  const std::string key = spelling_key(name);
  for (const Function& function : kFunctions) {
    std::string stem = spelling_key(function.name);
    std::optional<std::uint64_t> number = 0;
    if (function.name.back() >= 'A' && function.name.back() <= 'Z') {
      stem.pop_back();
      number = key.starts_with(stem) ? parse_unsigned(key.substr(stem.size())) : std::nullopt;
    } else if (key != stem) {
      continue;
    }
    if (!number) continue;
    const Arguments arguments = arguments_for(function, trim(name), size, *number);
    return tabulate(size, [&](std::uint32_t x) { return function.apply(x, arguments); });
  }
  return std::nullopt;
}

std::vector<std::string> function_names() { return names_of(kFunctions); }

}  // namespace weft::detail
