#pragma once

#include <weft/fabric/hardware.hpp>
#include <weft/topology/topology.hpp>

namespace weft::detail {

/// The topology as these options change it: with routers in place of switches, with more terminals,
/// and without what has failed.
Topology shaped(Topology topology, const Hardware& hardware);

}  // namespace weft::detail
