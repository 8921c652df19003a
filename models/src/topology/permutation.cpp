#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <weft/base/error.hpp>
#include <weft/topology/permutation.hpp>

namespace weft {

Permutation identity(std::uint32_t size) {
  return tabulate(size, [](std::uint32_t x) { return x; });
}

Permutation inverse(const Permutation& permutation) {
  Permutation result(permutation.size());
  for (std::uint32_t x = 0; x < permutation.size(); ++x) result[permutation[x]] = x;
  return result;
}

Permutation compose(const Permutation& first, const Permutation& second) {
  return tabulate(first.size(), [&](std::uint32_t x) { return second[first[x]]; });
}

std::vector<std::vector<std::uint32_t>> cycles_of(const Permutation& permutation) {
  std::vector<std::vector<std::uint32_t>> cycles;
  std::vector<bool> seen(permutation.size());
  for (std::uint32_t start = 0; start < permutation.size(); ++start) {
    if (seen[start] || permutation[start] == start) continue;
    auto& cycle = cycles.emplace_back();
    for (std::uint32_t x = start; !seen[x]; x = permutation[x]) {
      seen[x] = true;
      cycle.push_back(x);
    }
  }
  return cycles;
}

std::string cycle_notation(const Permutation& permutation) {
  std::string text;
  for (const auto& cycle : cycles_of(permutation))
    text += fmt::format("({})", fmt::join(cycle, " "));
  return text.empty() ? "()" : text;
}

std::string order_of(const Permutation& permutation) {
  std::map<std::size_t, std::size_t> highest_power;
  for (const auto& cycle : cycles_of(permutation)) {
    for (std::size_t rest = cycle.size(), prime = 2; rest > 1; ++prime) {
      std::size_t power = 1;
      for (; rest % prime == 0; rest /= prime) power *= prime;
      if (power > 1) highest_power[prime] = std::max(highest_power[prime], power);
    }
  }
  std::string digits = "1";  // least significant first
  for (const auto& [prime, power] : highest_power) {
    std::size_t carry = 0;
    for (std::size_t i = 0; i < digits.size() || carry > 0; ++i, carry /= 10) {
      if (i == digits.size()) digits += '0';
      carry += static_cast<std::size_t>(digits[i] - '0') * power;
      digits[i] = static_cast<char>('0' + carry % 10);
    }
  }
  return {digits.rbegin(), digits.rend()};
}

void require_permutation(const Permutation& permutation) {
  constexpr std::uint32_t kUnused = ~0U;
  std::vector<std::uint32_t> source_of(permutation.size(), kUnused);
  for (std::uint32_t x = 0; x < permutation.size(); ++x) {
    const std::uint32_t to = permutation[x];
    if (to >= permutation.size()) {
      throw InputError("{} is out of range; use 0 to {}", to, permutation.size() - 1);
    }
    if (source_of[to] != kUnused) {
      throw InputError(
          "destination {} is repeated, for sources {} and {}; a permutation has each once", to,
          source_of[to], x);
    }
    source_of[to] = x;
  }
}

}  // namespace weft
