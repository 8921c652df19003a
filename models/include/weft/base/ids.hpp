#pragma once

#include <cstdint>
#include <type_traits>

namespace weft {

/// The number of a router or of a terminal.
enum class Node : std::uint32_t {};
/// The number of a port within its router.
enum class Port : std::uint32_t {};
/// The number of a virtual channel (VC) within its link.
enum class Vc : std::uint32_t {};
/// A time, in clock cycles from 0.
enum class Cycle : std::uint64_t {};

/// Virtual channels, a bit for each.
using VcSet = std::uint16_t;

/// The plain number behind one of these types.
template <typename Id>
requires std::is_enum_v<Id>
constexpr auto raw(Id id) { return static_cast<std::underlying_type_t<Id>>(id); }

/// The VCs from 0 to `count` - 1.
constexpr VcSet first_vcs(std::uint32_t count) { return static_cast<VcSet>((1U << count) - 1); }

/// Stands for no node at all.
inline constexpr Node kNoNode{~0U};
/// The limit on the size of a network.
inline constexpr std::uint32_t kMaxNodes = 1U << 20;

}  // namespace weft
