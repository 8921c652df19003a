#pragma once

#include <bit>
#include <cstdint>
#include <weft/base/ids.hpp>
#include <weft/base/node_set.hpp>

namespace weft {

class Fabric;
class Random;

struct Packet {
  static constexpr std::uint32_t kMaxFlits = 65535;

  std::uint64_t id = 0;
  Cycle created{};
  Node source{};
  Node destination{};
  std::uint32_t flits = 1;
  std::uint32_t mask = 0;    ///< the stages that broadcast it, in a network with broadcast tags
  Node via{};                ///< the source's random choice, below Navigator::vias()
  std::uint32_t cookie = 0;  ///< for the sender's own use; back ends only carry it along
  /// For routers with multicast, the terminals that get it in place of `destination`. The set must
  /// outlive the packet, which must fit in one queue.
  const NodeSet* group = nullptr;

  /// For routers with multicast.
  NodeSet destinations() const {
    return group != nullptr ? *group : NodeSet().set(raw(destination));
  }
  std::uint32_t copies() const {
    return group != nullptr ? group->count() : mask == 0 ? 1 : 1U << std::popcount(mask);
  }
};

/// Whether the fabric has a route to each of the packet's destinations.
bool has_route(const Fabric& fabric, const Packet& packet);
bool has_direct_route(const Fabric& fabric, Node source, Node destination);

/// Makes the random choice that the routing needs, if any. Where failures cut the way through it,
/// the packet goes direct.
void choose_via(const Fabric& fabric, Packet& packet, Random& random);

}  // namespace weft
