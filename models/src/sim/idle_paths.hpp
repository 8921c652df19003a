#pragma once

#include <cstdint>
#include <optional>
#include <vector>
#include <weft/fabric/fabric.hpp>
#include <weft/traffic/packet.hpp>

#include "fabric/router_fabric.hpp"

namespace weft::detail {

/// What a packet meets in a network that is otherwise idle.
struct IdlePath {
  std::uint32_t hops = 0;         ///< as in Delivery
  std::uint32_t head_cycles = 0;  ///< the latency of one flit
  std::uint32_t credit_loop = 0;  ///< the cycles in which a credit of the longest link comes back
  std::uint32_t depth = 1;
  std::uint32_t link_cycles = 0;  ///< of the links between routers, together

  /// As docs/timing.md gives it. Queues too short for the credit loop pass `depth` flits a loop.
  std::uint64_t latency(std::uint64_t flits) const {
    const std::uint64_t body = flits - 1;
    return head_cycles + (depth >= credit_loop ? body : body / depth * credit_loop + body % depth);
  }
};

/// Works paths out from coordinates where it can. It traces the others, and remembers the latest.
class IdlePaths {
 public:
  explicit IdlePaths(const Fabric& fabric);

  /// The fabric must have a route.
  IdlePath between(Node source, Node destination, Node via = {});

 private:
  struct Entry {
    std::uint64_t key = ~std::uint64_t{0};
    IdlePath path;
  };

  IdlePath on_grid(Node source, Node destination) const;
  IdlePath trace(Node source, Node destination, Node via) const;

  std::optional<RouterFabric> routers_;
  IdlePath through_switches_;  // all their paths are alike
  const Grid* grid_ = nullptr;
  std::vector<Address> coordinates_;  // of each terminal's router
  std::vector<Entry> entries_;
};

}  // namespace weft::detail
