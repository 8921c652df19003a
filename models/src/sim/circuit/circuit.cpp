#include <weft/sim/circuit.hpp>

#include "fabric/switch_fabric.hpp"
#include "sim/circuit/circuit_links.hpp"

namespace weft {

using namespace detail;

Snapshot::Snapshot(const Fabric& fabric) {
  require_circuit_size(fabric);
  links.resize(link_count(fabric));
  inputs.resize(fabric.terminals());
  outputs.resize(fabric.terminals());
  if (const auto staged = as_switches(fabric)) switches.resize(staged->staged().switches());
}

}  // namespace weft
