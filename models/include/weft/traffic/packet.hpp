#pragma once

#include <bit>
#include <cstdint>
#include <weft/base/ids.hpp>
#include <weft/base/node_set.hpp>

namespace weft {

class Fabric;
class Random;

/// A message from one terminal to another, which travels as one flit or several.
struct Packet {
  /// The longest packet.
  static constexpr std::uint32_t kMaxFlits = 65535;

  std::uint64_t id = 0;      ///< tells it from the other packets of its run
  Cycle created{};           ///< latency counts from this cycle
  Node source{};             ///< a terminal
  Node destination{};        ///< a terminal
  std::uint32_t flits = 1;   ///< its length
  std::uint32_t mask = 0;    ///< the stages that broadcast it, in a network with broadcast tags
  Node via{};                ///< the routing's random choice, which `choose_via` makes
  std::uint32_t cookie = 0;  ///< for the sender's own use; back ends only carry it along
  /// For routers with multicast, the terminals that get it in place of `destination`. The set must
  /// outlive the packet, which must fit in one queue.
  const NodeSet* group = nullptr;

  /// `group`, or else the set of `destination` alone.
  NodeSet destinations() const {
    return group != nullptr ? *group : NodeSet().set(raw(destination));
  }
  /// How many terminals get it.
  std::uint32_t copies() const {
    return group != nullptr ? group->count() : mask == 0 ? 1 : 1U << std::popcount(mask);
  }
};

/// Whether the fabric has a route to each of the packet's destinations.
bool has_route(const Fabric& fabric, const Packet& packet);
/// Whether it has a route between these terminals, without a detour by a `via`.
bool has_direct_route(const Fabric& fabric, Node source, Node destination);

/// Makes the random choice that the routing needs, if any. Where failures cut the way through it,
/// the packet goes direct.
void choose_via(const Fabric& fabric, Packet& packet, Random& random);

}  // namespace weft
