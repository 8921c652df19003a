#include "sim/circuit/circuit_links.hpp"

#include <weft/base/error.hpp>
#include <weft/sim/circuit.hpp>

#include "fabric/switch_fabric.hpp"

namespace weft::detail {

std::size_t link_count(const Fabric& fabric) {
  if (const auto routers = as_routers(fabric)) return routers->wiring().endpoints();
  return std::size_t{SwitchFabric(fabric).staged().columns() + 1} * fabric.terminals();
}

void require_circuit_size(const Fabric& fabric) {
  constexpr std::size_t kMaxLinks = 1U << 17;
  if (link_count(fabric) > kMaxLinks) {
    throw InputError(
        "{}: {} links are over the limit of {} for SystemC and RTL runs; use 'weft sim' on the "
        "fast back end, or a smaller network",
        fabric.topology().name, link_count(fabric), kMaxLinks);
  }
}

}  // namespace weft::detail
