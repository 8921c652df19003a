#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>
#include <weft/fabric/fabric.hpp>
#include <weft/sim/backend.hpp>

#include "fabric/router_fabric.hpp"

namespace weft::detail {

/// The cycles that heads take through an idle network (docs/timing.md).
class IdleLatency {
 public:
  explicit IdleLatency(const Fabric& fabric) : fabric_(fabric) {
    const Hardware& hardware = fabric.hardware();
    if (!fabric.has_routers()) {
      each_hop_ = hardware.stage_registers ? 1 : 0;
      return;
    }
    std::uint32_t shortest = Hardware::kMaxHopCycles;
    std::uint32_t longest = 0;
    fabric.graph().for_each_channel([&](Socket from, const Channel&) {
      shortest = std::min(shortest, cycles_of(from));
      longest = std::max(longest, cycles_of(from));
    });
    each_packet_ = hardware.head_delay + hardware.exit_cycles + Wiring::kTerminalCycles;
    each_hop_ = hardware.head_delay + (shortest == longest ? longest : 0);
    const std::uint64_t routes =
        std::uint64_t{fabric.terminals()} * fabric.terminals() * fabric.navigator().vias();
    if (shortest < longest) routes_.resize(std::min(routes, kMostRoutes));
  }

  /// Whether links differ in length, so that `link_cycles` is needed for each packet.
  bool uneven() const { return !routes_.empty(); }

  /// An adaptive route counts as if its links were as long, on average, as those of the idle one.
  double link_cycles(const Delivery& delivery) {
    const Packet& packet = delivery.packet;
    const std::uint64_t terminals = fabric_.terminals();
    const std::uint64_t key =
        (raw(packet.via) * terminals + raw(packet.source)) * terminals + raw(delivery.at);
    Route& route = routes_[key % routes_.size()];
    if (route.key != key) {
      const auto path =
          trace_path(fabric_.graph(), fabric_.navigator(), packet.source, delivery.at, packet.via);
      route = {key, 0};
      for (std::size_t i = 0; i + 1 < path.size(); ++i)
        route.mean += cycles_of({path[i].router, path[i].hop.port});
      route.mean /= static_cast<double>(std::max<std::size_t>(path.size(), 2) - 1);
    }
    return route.mean * delivery.hops;
  }

  /// From the sums over some packets.
  double total(std::uint64_t packets, std::uint64_t hops, double link_cycles) const {
    return static_cast<double>(packets * each_packet_ + hops * each_hop_) + link_cycles;
  }

 private:
  static constexpr std::uint64_t kMostRoutes = 1U << 20;

  struct Route {
    std::uint64_t key = ~std::uint64_t{0};
    double mean = 0;  // cycles a link
  };

  std::uint32_t cycles_of(Socket from) const {
    return fabric_.wiring().link_cycles(fabric_.wiring().endpoint(from));
  }

  Fabric fabric_;
  std::uint32_t each_packet_ = 0;
  std::uint32_t each_hop_ = 0;
  std::vector<Route> routes_;
};

}  // namespace weft::detail
