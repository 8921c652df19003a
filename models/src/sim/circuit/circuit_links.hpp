#pragma once

#include <weft/sim/circuit.hpp>

#include "fabric/router_fabric.hpp"

namespace weft::detail {

/// The size of Snapshot::links.
std::size_t link_count(const Fabric& fabric);

/// The cycles after its last delivery in which a fabric can still change, as credits go home.
inline std::uint32_t cycles_to_rest(const Fabric& fabric) {
  return fabric.has_routers() ? fabric.wiring().longest_link() + 1 : 1;
}

/// Throws an InputError if the fabric is too large to run as a circuit.
void require_circuit_size(const Fabric& fabric);

/// The flits that switches drop in a probed cycle.
std::vector<const Flit*> dropped_flits(const Fabric& fabric, const Snapshot& snapshot);

}  // namespace weft::detail
