#include "emit/rtl_parameters.hpp"

#include <algorithm>
#include <functional>
#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>

#include "emit/rtl_ports.hpp"
#include "emit/rtl_tables.hpp"
#include "routing/grid_routing.hpp"

namespace weft::detail {
namespace {

RtlParameter number(const char* name, std::uint64_t value) { return {name, value}; }
RtlParameter bits(const char* name, std::uint32_t width, std::uint64_t value) {
  return {name, rtl_bits(value, width)};
}
RtlParameter flag(const char* name, bool value) { return bits(name, 1, value ? 1 : 0); }

RtlParameters operator+(RtlParameters first, const RtlParameters& second) {
  for (const RtlParameter& parameter : second) {
    const auto same = [&](const RtlParameter& other) { return other.name == parameter.name; };
    if (std::none_of(first.begin(), first.end(), same)) first.push_back(parameter);
  }
  return first;
}

RtlParameter table(const char* name, std::size_t entries, std::uint32_t entry_bits,
                   std::size_t row_length, const std::function<std::uint64_t(std::size_t)>& entry) {
  RtlTable values{entry_bits, {}, row_length};
  for (std::size_t index = 0; index < entries; ++index) values.entries.push_back(entry(index));
  return {name, std::move(values)};
}

// A row of `row_bits` for each router or terminal. Rows of one bit stand for no table at all.
RtlParameter rows(const RouterFabric& fabric, const char* name, const char* owner,
                  std::uint32_t count, std::uint64_t row_bits,
                  RtlBits (*row)(const RouterFabric&, Node)) {
  constexpr std::uint64_t kMaxBits = std::uint64_t{1} << 29;
  if (row_bits == 1) return {name, RtlZeros()};
  if (row_bits * count > kMaxBits) {
    throw InputError(
        "{}: its routing tables are over the limit of {} bits for RTL; use a smaller network",
        fabric.topology().name, kMaxBits);
  }
  RtlRows values{owner, {}};
  for (std::uint32_t node = 0; node < count; ++node) values.rows.push_back(row(fabric, Node{node}));
  return {name, std::move(values)};
}

const GridRouting* grid_routing(const RouterFabric& fabric) {
  return lookup_of(fabric) < Lookup::table
             ? dynamic_cast<const GridRouting*>(&fabric.navigator().routing())
             : nullptr;
}

RtlParameters shared_by_router_and_terminal(const RouterFabric& fabric) {
  const GridRouting* const grid = grid_routing(fabric);
  const std::size_t dimensions = grid != nullptr ? grid->grid().dimensions().size() : 1;
  const auto size = [&](std::size_t index) {
    return grid != nullptr ? grid->grid().dimensions()[index].size : 2;
  };
  return {number("Vcs", fabric.vcs()),
          number("TerminalVcs", fabric.navigator().terminal_vcs()),
          number("Depth", fabric.hardware().depth),
          number("DataWidth", fabric.hardware().width),
          number("HeaderWidth", header_bits(fabric)),
          number("AddressWidth", fabric.tag_bits(true)),
          number("Lookup", raw(lookup_of(fabric))),
          number("Scheme", raw(fabric.navigator().parts().scheme)),
          number("Locals", grid != nullptr ? grid->settings().locals : 1),
          number("Dimensions", dimensions),
          table("Sizes", dimensions, 32, 8, size),
          number("Terminals", fabric.terminals())};
}

RtlParameters switch_modes(const SwitchFabric& fabric) {
  const Hardware& hardware = fabric.hardware();
  return {flag("SelfRouting", fabric.self_routing()),
          flag("XorTag", fabric.tag_kind() == TagKind::exclusive_or),
          flag("Broadcast", hardware.broadcast),
          flag("Drop", hardware.on_conflict == OnConflict::drop),
          flag("Registered", hardware.stage_registers)};
}

RtlParameters router_network_parameters(const RouterFabric& fabric) {
  const Wiring& wiring = fabric.wiring();
  const auto address = [&](std::size_t router) {
    return router_address(fabric, static_cast<Node>(router));
  };
  const auto upstream = [&](std::size_t endpoint) {
    return wiring.upstream(endpoint) == Wiring::kNone ? endpoint : wiring.upstream(endpoint);
  };
  return RtlParameters{number("Routers", wiring.routers()),
                       number("Terminals", wiring.terminals())} +
         router_parameters(fabric) + terminal_parameters(fabric) +
         RtlParameters{
             table("Addresses", wiring.routers(), fabric.tag_bits(true), 8, address),
             table("Upstream", wiring.endpoints(), bits_for(wiring.endpoints()), wiring.ports(),
                   upstream),
             table("LinkCycles", wiring.endpoints(), 8, wiring.ports(),
                   [&](std::size_t endpoint) { return wiring.link_cycles(endpoint); }),
             rows(fabric, "Tables", "router", wiring.routers(), table_bits(fabric), router_table),
             rows(fabric, "Reaches", "terminal", wiring.terminals(), reach_bits(fabric),
                  reach_row)};
}

RtlParameters staged_network_parameters(const SwitchFabric& fabric) {
  const StagedNetwork& network = fabric.staged();
  std::vector<std::uint32_t> feeders;
  for (std::uint32_t rank = 0; rank <= network.columns(); ++rank) {
    const Permutation from = inverse(network.links(rank));
    feeders.insert(feeders.end(), from.begin(), from.end());
  }
  return RtlParameters{number("Ports", network.ports()), number("Stages", network.columns()),
                       number("DataWidth", fabric.hardware().width)} +
         switch_modes(fabric) +
         RtlParameters{table("TagBits", network.columns(), 8, 8,
                             [&](std::size_t column) { return network.stage_number(column); }),
                       table("Feeders", feeders.size(), network.address_bits(), 8,
                             [&](std::size_t index) { return feeders[index]; })};
}

}  // namespace

RtlParameters router_parameters(const RouterFabric& fabric) {
  const Hardware& hardware = fabric.hardware();
  const GridRouting* const grid = grid_routing(fabric);
  const std::uint32_t dimensions = grid != nullptr ? grid->grid().dimensions().size() : 1;
  std::uint64_t wraps = 0;
  for (std::uint32_t index = 0; grid != nullptr && index < dimensions; ++index)
    wraps |= (grid->grid().dimensions()[index].wraps ? 1U : 0U) << index;
  return RtlParameters{number("Ports", fabric.wiring().ports()),
                       number("HeadDelay", hardware.head_delay)} +
         shared_by_router_and_terminal(fabric) +
         RtlParameters{
             bits("Wraps", dimensions, wraps),
             bits("FirstMoves", 2 * dimensions, grid != nullptr ? grid->settings().first_moves : 0),
             number("Classes", hardware.classes),
             number("EscapeVcs", std::popcount(fabric.navigator().traits().escape_vcs)),
             number("Arbiter", raw(hardware.arbiter)),
             number("Branches", hardware.multicast ? fabric.branches().most_branches() : 0),
             number("TableWidth", table_bits(fabric))};
}

RtlParameters terminal_parameters(const RouterFabric& fabric) {
  return shared_by_router_and_terminal(fabric) +
         RtlParameters{number("DestWidth", dest_bits(fabric)),
                       number("ViaWidth", std::max(1U, fabric.via_bits(false))),
                       flag("Partial", reach_bits(fabric) > 1)};
}

RtlParameters switch_parameters(const SwitchFabric& fabric) {
  return RtlParameters{number("FlitWidth", flit_bits(fabric))} + switch_modes(fabric);
}

RtlParameters network_parameters(const Fabric& fabric) {
  if (const auto routers = as_routers(fabric)) return router_network_parameters(*routers);
  return staged_network_parameters(SwitchFabric(fabric));
}

}  // namespace weft::detail
