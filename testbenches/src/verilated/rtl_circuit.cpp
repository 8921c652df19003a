#include <utility>
#include <weft/testbenches/rtl_circuit.hpp>

#include "emit/rtl_emit.hpp"
#include "sim/circuit/circuit_links.hpp"
#include "verilated/rtl_builds.hpp"

namespace weft {

using namespace detail;

namespace {

// Whether the whole network builds in a few seconds.
bool is_small(const Fabric& fabric) {
  if (const auto switches = as_switches(fabric)) return switches->staged().switches() <= 192;
  const RouterFabric routers(fabric);
  const Wiring& wiring = routers.wiring();
  return std::size_t{wiring.routers()} * wiring.ports() * fabric.vcs() * wiring.ports() <= 800;
}

}  // namespace

std::unique_ptr<RtlCircuit> make_rtl_circuit(const SafeFabric& fabric, RtlOptions options) {
  require_circuit_size(fabric);
  const bool rewired = options.design && !has_original_wiring(fabric, *options.design);
  if (!options.design) options.design = emit_rtl(fabric);
  if (options.build == RtlOptions::Build::flat ||
      (options.build == RtlOptions::Build::automatic &&
       (rewired || fabric.hardware().axi_stream || is_small(fabric)))) {
    return make_flat_rtl(fabric, options);
  }
  // An element is little code that runs many times, so optimising it pays even in a short run.
  options.short_run = false;
  options.design = without_top(std::move(*options.design));
  return fabric.has_routers() ? make_tiled_routers(RouterFabric(fabric), options)
                              : make_tiled_switches(SwitchFabric(fabric), options);
}

}  // namespace weft
