#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace weft {

/// Entry x is where x goes.
using Permutation = std::vector<std::uint32_t>;

/// The table of `function(x)` for each x below `size`.
template <typename Function>
Permutation tabulate(std::uint32_t size, Function function) {
  Permutation table(size);
  for (std::uint32_t x = 0; x < size; ++x) table[x] = function(x);
  return table;
}

/// Leaves each of `size` nodes in its place.
Permutation identity(std::uint32_t size);
/// Undoes the permutation.
Permutation inverse(const Permutation& permutation);

/// Applies `first` and then `second`.
Permutation compose(const Permutation& first, const Permutation& second);

/// The cycles longer than one, each from its smallest member, in order of those members.
std::vector<std::vector<std::uint32_t>> cycles_of(const Permutation& permutation);

/// "(0 7 6 4 2)(1 3)", or "()" for the identity.
std::string cycle_notation(const Permutation& permutation);

/// How many applications give the identity, in decimal, since it can pass 64 bits.
std::string order_of(const Permutation& permutation);

/// Throws an InputError that names the first entry which is out of range or repeated.
void require_permutation(const Permutation& permutation);

}  // namespace weft
