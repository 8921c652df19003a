#pragma once

#include <bitset>
#include <cstdint>
#include <string>

namespace weft {

/// The limit on the size of a fabric with multicast.
inline constexpr std::uint32_t kMaxMulticastTerminals = 1024;

/// The terminals that a multicast goes to.
using NodeSet = std::bitset<kMaxMulticastTerminals>;

namespace detail {

/// In binary, terminal 0 last.
inline std::string set_bits(const NodeSet& set, std::uint32_t terminals) {
  return set.to_string().substr(set.size() - terminals);
}

}  // namespace detail
}  // namespace weft
