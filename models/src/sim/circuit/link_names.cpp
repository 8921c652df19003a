#include "sim/circuit/link_names.hpp"

#include <fmt/core.h>

#include "fabric/router_fabric.hpp"
#include "sim/circuit/staged_links.hpp"

namespace weft::detail {
namespace {

Place endpoint_place(const RouterFabric& fabric, std::uint32_t endpoint,
                     const char* terminal_port) {
  const Wiring& wiring = fabric.wiring();
  const auto node = raw(wiring.node_at(endpoint));
  if (wiring.is_terminal(endpoint)) return {fmt::format("terminal {}", node), terminal_port};
  return {fmt::format("router {}", node), fabric.port_name({Node{node}, wiring.port_at(endpoint)})};
}

Place staged_place(const StagedNetwork& network, StagedLinks::End end, const char* terminal_port) {
  if (end.is_terminal) return {fmt::format("terminal {}", end.index), terminal_port};
  return {switch_name(network, end.index), end.port == 0 ? "upper" : "lower"};
}

}  // namespace

bool is_wired(const Fabric& fabric, std::size_t link) {
  const auto routers = as_routers(fabric);
  return !routers || routers->wiring().downstream(link) != Wiring::kNone;
}

Place sender_of(const Fabric& fabric, std::size_t link) {
  if (const auto routers = as_routers(fabric)) return endpoint_place(*routers, link, "inject");
  const SwitchFabric switches(fabric);
  return staged_place(switches.staged(), staged_link(switches.staged(), link).sender, "inject");
}

Place receiver_of(const Fabric& fabric, std::size_t link) {
  if (const auto routers = as_routers(fabric))
    return endpoint_place(*routers, routers->wiring().downstream(link), "eject");
  const SwitchFabric switches(fabric);
  return staged_place(switches.staged(), staged_link(switches.staged(), link).receiver, "eject");
}

std::string switch_name(const StagedNetwork& network, std::size_t index) {
  return fmt::format("stage {} switch {}",
                     network.stage_number(index / network.switches_in_column()),
                     index % network.switches_in_column());
}

}  // namespace weft::detail
