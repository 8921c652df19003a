#pragma once

#include <cstdint>
#include <type_traits>

namespace weft {

/// The number of a router or of a terminal.
enum class Node : std::uint32_t {};
enum class Port : std::uint32_t {};
enum class Vc : std::uint32_t {};
enum class Cycle : std::uint64_t {};

/// Virtual channels, a bit for each.
using VcSet = std::uint16_t;

template <typename Id>
requires std::is_enum_v<Id>
constexpr auto raw(Id id) { return static_cast<std::underlying_type_t<Id>>(id); }

constexpr VcSet first_vcs(std::uint32_t count) { return static_cast<VcSet>((1U << count) - 1); }

inline constexpr Node kNoNode{~0U};
inline constexpr std::uint32_t kMaxNodes = 1U << 20;

}  // namespace weft
