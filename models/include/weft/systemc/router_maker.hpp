#pragma once

#include <functional>
#include <memory>
#include <weft/analysis/safe_fabric.hpp>
#include <weft/sim/circuit.hpp>

namespace sc_core {
class sc_time;  // NOLINT(readability-identifier-naming): SystemC's name
}

namespace weft {

namespace detail {
class RouterShell;
}

/// Says which routers of a fabric are replaced, and by what. rtl_routers, in
/// <weft/testbenches/systemc_rtl.hpp>, makes one; an empty one replaces none.
using RouterMaker = std::function<std::unique_ptr<detail::RouterShell>(
    const char* name, const Fabric& fabric, Node node, const sc_core::sc_time& period)>;

/// As in systemc_circuit.hpp, with some routers replaced.
std::unique_ptr<Circuit> make_systemc_circuit(const SafeFabric& fabric,
                                              const RouterMaker& make_router);

}  // namespace weft
