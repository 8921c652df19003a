#pragma once

#include <memory>
#include <weft/analysis/safe_fabric.hpp>
#include <weft/sim/circuit.hpp>

namespace weft {

/// The SystemC model of a fabric, stepped from plain C++. Each has a SystemC kernel of its own, so
/// a process can make many, on one thread. To put a fabric in a SystemC platform, use FabricModule.
std::unique_ptr<Circuit> make_systemc_circuit(const SafeFabric& fabric);

}  // namespace weft
