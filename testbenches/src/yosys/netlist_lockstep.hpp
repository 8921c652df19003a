#pragma once

#include <weft/testbenches/cosim.hpp>
#include <weft/testbenches/rtl_design.hpp>
#include <weft/testbenches/synthesis.hpp>

namespace weft::detail {

/// Synthesizes the unit, and runs its netlist in lock-step with the model from random register
/// values. An element's netlist stands in for each element, and every link is compared. A
/// network's has no inner links left to probe, so its terminals are compared.
CosimResult cosimulate_netlist(const Fabric& fabric, RtlDesign design, SynthUnit unit,
                               CosimOptions options);

}  // namespace weft::detail
