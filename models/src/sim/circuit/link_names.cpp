#include "sim/circuit/link_names.hpp"

#include <fmt/core.h>

#include "fabric/router_fabric.hpp"

namespace weft::detail {
namespace {

Place endpoint_place(const Fabric& fabric, std::uint32_t endpoint, const char* terminal_port) {
  const Wiring& wiring = fabric.wiring();
  const auto node = raw(wiring.node_at(endpoint));
  if (wiring.is_terminal(endpoint)) return {fmt::format("terminal {}", node), terminal_port};
  return {fmt::format("router {}", node), fabric.port_name({Node{node}, wiring.port_at(endpoint)})};
}

Place switch_place(const StagedNetwork& network, std::uint32_t column, std::uint32_t position) {
  return {switch_name(network, network.switch_index(column, position)),
          position % 2 == 0 ? "upper" : "lower"};
}

}  // namespace

bool is_wired(const Fabric& fabric, std::size_t link) {
  return !fabric.has_routers() || fabric.wiring().downstream(link) != Wiring::kNone;
}

Place sender_of(const Fabric& fabric, std::size_t link) {
  if (fabric.has_routers()) return endpoint_place(fabric, link, "inject");
  const std::uint32_t rank = link / fabric.terminals();
  const std::uint32_t position = link % fabric.terminals();
  return rank == 0 ? Place{fmt::format("terminal {}", position), "inject"}
                   : switch_place(fabric.staged(), rank - 1, position);
}

Place receiver_of(const Fabric& fabric, std::size_t link) {
  if (fabric.has_routers())
    return endpoint_place(fabric, fabric.wiring().downstream(link), "eject");
  const StagedNetwork& network = fabric.staged();
  const std::uint32_t rank = link / fabric.terminals();
  const std::uint32_t position = network.links(rank)[link % fabric.terminals()];
  return rank == network.columns() ? Place{fmt::format("terminal {}", position), "eject"}
                                   : switch_place(network, rank, position);
}

std::string switch_name(const StagedNetwork& network, std::size_t index) {
  return fmt::format("stage {} switch {}",
                     network.stage_number(index / network.switches_in_column()),
                     index % network.switches_in_column());
}

}  // namespace weft::detail
