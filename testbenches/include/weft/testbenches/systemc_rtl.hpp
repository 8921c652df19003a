#pragma once

#include <string_view>
#include <vector>
#include <weft/systemc/fidelity.hpp>
#include <weft/testbenches/rtl_circuit.hpp>

// Verilated RTL in a SystemC platform. It is built when the program runs, or taken from the cache.
namespace weft {

/// For an Interconnect or a PacketNetwork: the whole fabric as RTL, inside one module.
Fidelity rtl_fidelity(const RtlOptions& options = {});

/// RTL routers at these nodes, for Fidelity::modules or a FabricModule of this fabric.
RouterMaker rtl_routers(const Fabric& fabric, const std::vector<Node>& nodes,
                        const RtlOptions& options = {});

/// The fidelity that a user names: "loose", "fast", "modules" or "rtl". Throws an InputError for
/// any other name.
Fidelity fidelity_named(std::string_view name);

}  // namespace weft
