#include "sim/circuit/circuit_links.hpp"

#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>
#include <weft/sim/circuit.hpp>

#include "fabric/router_fabric.hpp"

namespace weft::detail {

std::size_t link_count(const Fabric& fabric) {
  return fabric.has_routers() ? fabric.wiring().endpoints()
                              : std::size_t{fabric.staged().columns() + 1} * fabric.terminals();
}

void require_circuit_size(const Fabric& fabric) {
  constexpr std::size_t kMaxLinks = 1U << 17;
  if (link_count(fabric) > kMaxLinks) {
    throw InputError(
        "{}: {} links are over the limit of {} for SystemC and RTL runs; use 'weft sim' on the "
        "fast "
        "back end, or a smaller network",
        fabric.topology().name, link_count(fabric), kMaxLinks);
  }
}

std::vector<const Flit*> dropped_flits(const Fabric& fabric, const Snapshot& snapshot) {
  std::vector<const Flit*> flits;
  if (fabric.has_routers()) return flits;
  const StagedNetwork& network = fabric.staged();
  for (std::uint32_t column = 0; column < network.columns(); ++column) {
    for (std::uint32_t from = 0; from < network.ports(); ++from) {
      const std::uint32_t to = network.links(column)[from];
      if (bit_at(snapshot.switches[network.switch_index(column, to)].drops, to % 2) != 0) {
        flits.push_back(&snapshot.links[column * network.ports() + from].flit);
      }
    }
  }
  return flits;
}

}  // namespace weft::detail
