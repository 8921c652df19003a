#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>
#include <weft/topology/staged.hpp>
#include <weft/traffic/packet.hpp>

namespace weft {

namespace detail {
class Inspection;
}

/// The tail of a packet, or of one copy of a broadcast, left the network.
struct Delivery {
  Delivery(const Packet& delivered, Node terminal, std::uint32_t links)
      : packet(delivered), at(terminal), hops(links) {}

  Packet packet;
  Node at{};
  std::uint32_t hops = 0;  ///< links between routers, or stages
};

/// What happened in one cycle, in no particular order.
struct Events {
  std::vector<Delivery> delivered;
  std::vector<Packet> dropped;

  void clear() {
    delivered.clear();
    dropped.clear();
  }
};

/// A running fabric. Each terminal queues the packets offered to it and sends them as fast as it
/// can, and takes whatever arrives at once.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Runs one cycle. The offered packets can start in it. `events` is overwritten.
  virtual void step(std::span<const Packet> offered, Events& events) = 0;

  /// Runs cycles in which nothing is offered, while no packet is under way.
  virtual void idle(std::uint64_t cycles) {
    Events events;
    for (; cycles > 0; --cycles) step({}, events);
  }

  /// Who waits for whom, a line each, if some packets can never move again.
  virtual std::vector<std::string> find_deadlock() const { return {}; }

  /// A view of the network's inside, if this back end has one.
  virtual const detail::Inspection* inspection() const { return nullptr; }

  /// For switches that a control word sets, while the network is empty. Use no broadcast state.
  virtual void set_switches(const Settings& /*settings*/) {}
};

}  // namespace weft
