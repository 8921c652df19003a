#include "emit/rtl_parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>

#include "emit/rtl_tables.hpp"
#include "fabric/router_fabric.hpp"
#include "fabric/switch_fabric.hpp"
#include "routing/grid_routing.hpp"

namespace weft::detail {
namespace {

RtlParameter number(const char* name, std::uint64_t value) {
  return {name, fmt::format("{}", value)};
}
RtlParameter flag(const char* name, bool value) { return {name, value ? "1'b1" : "1'b0"}; }

RtlParameters operator+(RtlParameters first, const RtlParameters& second) {
  for (const RtlParameter& parameter : second) {
    const auto same = [&](const RtlParameter& other) { return other.name == parameter.name; };
    if (std::none_of(first.begin(), first.end(), same)) first.push_back(parameter);
  }
  return first;
}

// A flat vector with entry 0 in the low bits, and so last. Rows keep the concatenations short.
RtlParameter table(const char* name, std::size_t entries, std::uint32_t bits,
                   std::size_t row_length, const std::function<std::uint64_t(std::size_t)>& entry) {
  std::string text = "{\n";
  for (std::size_t row = divide_up(entries, row_length); row-- > 0;) {
    const std::size_t first = row * row_length;
    const std::size_t end = std::min(entries, first + row_length);
    text += "        {";
    for (std::size_t index = end; index-- > first;)
      text += fmt::format("{}'d{}{}", bits, entry(index), index > first ? ", " : "}");
    text += fmt::format("{}  // {} to {}\n", row > 0 ? "," : " ", end - 1, first);
  }
  return {name, text + "      }"};
}

const GridRouting* grid_routing(const Fabric& fabric) {
  return lookup_of(fabric) < Lookup::table
             ? dynamic_cast<const GridRouting*>(&fabric.navigator().routing())
             : nullptr;
}

std::uint32_t dest_bits(const Fabric& fabric) {
  return fabric.hardware().multicast ? fabric.terminals() : fabric.tag_bits(false);
}
std::uint32_t header_bits(const Fabric& fabric) {
  return fabric.hardware().multicast ? fabric.terminals()
                                     : fabric.tag_bits(true) + fabric.via_bits(true);
}

RtlParameters shared_by_router_and_terminal(const Fabric& fabric) {
  const GridRouting* const grid = grid_routing(fabric);
  std::string sizes = grid != nullptr ? "" : "_00000002";
  if (grid != nullptr) {
    for (const Grid::Dimension& dimension : grid->grid().dimensions())
      sizes.insert(0, fmt::format("_{:08x}", dimension.size));
  }
  const std::size_t dimensions = grid != nullptr ? grid->grid().dimensions().size() : 1;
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
          {"Sizes", fmt::format("{}'h{}", 32 * dimensions, sizes.substr(1))}};
}

RtlParameter router_tables(const Fabric& fabric) {
  constexpr std::uint64_t kMaxBits = std::uint64_t{1} << 29;
  const std::uint32_t routers = fabric.wiring().routers();
  if (table_bits(fabric) == 1) return {"Tables", "'0"};
  if (table_bits(fabric) * routers > kMaxBits) {
    throw InputError(
        "{}: its routing tables are over the limit of {} bits for RTL; use a smaller network",
        fabric.topology().name, kMaxBits);
  }
  std::string text = "{\n";
  for (std::uint32_t router = routers; router-- > 0;) {
    text += fmt::format("        {}{}  // router {}\n", table_literal(fabric, Node{router}),
                        router > 0 ? "," : " ", router);
  }
  return {"Tables", text + "      }"};
}

RtlParameters switch_modes(const Fabric& fabric) {
  const Hardware& hardware = fabric.hardware();
  return {flag("SelfRouting", fabric.self_routing()),
          flag("XorTag", fabric.tag_kind() == TagKind::exclusive_or),
          flag("Broadcast", hardware.broadcast),
          flag("Drop", hardware.on_conflict == OnConflict::drop),
          flag("Registered", hardware.stage_registers)};
}

RtlParameters router_network_parameters(const Fabric& fabric) {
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
         RtlParameters{table("Addresses", wiring.routers(), fabric.tag_bits(true), 8, address),
                       table("Upstream", wiring.endpoints(), bits_for(wiring.endpoints()),
                             wiring.ports(), upstream),
                       table("LinkCycles", wiring.endpoints(), 8, wiring.ports(),
                             [&](std::size_t endpoint) { return wiring.link_cycles(endpoint); }),
                       router_tables(fabric)};
}

RtlParameters staged_network_parameters(const Fabric& fabric) {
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

RtlParameters router_parameters(const Fabric& fabric) {
  const Hardware& hardware = fabric.hardware();
  const GridRouting* const grid = grid_routing(fabric);
  const std::uint32_t dimensions = grid != nullptr ? grid->grid().dimensions().size() : 1;
  std::uint64_t wraps = 0;
  for (std::uint32_t index = 0; grid != nullptr && index < dimensions; ++index)
    wraps |= (grid->grid().dimensions()[index].wraps ? 1U : 0U) << index;
  const auto bits = [](const char* name, std::uint32_t width, std::uint64_t value) {
    return RtlParameter{name, fmt::format("{0}'b{1:0{0}b}", width, value & low_bits(width))};
  };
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
             number("Terminals", fabric.terminals()),
             number("TableWidth", table_bits(fabric))};
}

RtlParameters terminal_parameters(const Fabric& fabric) {
  return shared_by_router_and_terminal(fabric) +
         RtlParameters{number("DestWidth", dest_bits(fabric)),
                       number("ViaWidth", std::max(1U, fabric.via_bits(false)))};
}

RtlParameters switch_parameters(const Fabric& fabric) {
  return RtlParameters{number("FlitWidth", flit_bits(fabric))} + switch_modes(fabric);
}

RtlParameters network_parameters(const Fabric& fabric) {
  return fabric.has_routers() ? router_network_parameters(fabric)
                              : staged_network_parameters(fabric);
}

std::vector<RtlPort> network_ports(const Fabric& fabric) {
  const Hardware& hardware = fabric.hardware();
  const std::uint64_t terminals = fabric.terminals();
  const auto each = [&](const char* name, std::uint32_t bits, std::string_view what,
                        bool in_top = true) {
    return RtlPort{name, terminals * bits,
                   bits > 1 ? fmt::format("{}; {} bits each", what, bits) : std::string(what),
                   in_top};
  };
  std::vector<RtlPort> ports{{"clk_i", 1, ""},
                             {"rst_ni", 1, "asynchronous, active low"},
                             each("in_valid_i", 1, ""),
                             each("in_ready_o", 1, ""),
                             each("in_last_i", 1, "the tail of a packet")};
  if (fabric.has_routers()) {
    ports.push_back(
        each("in_dest_i", dest_bits(fabric),
             hardware.multicast ? "a bit for each destination" : "the destination's number"));
    ports.push_back(each("in_via_i", std::max(1U, fabric.via_bits(false)),
                         "the routing's random choice", fabric.via_bits(false) > 0));
  } else {
    ports.push_back(
        each("in_tag_i", fabric.tag_bits(false), hardware.routing, fabric.self_routing()));
    ports.push_back(
        each("in_mask_i", fabric.tag_bits(false), "the stages that broadcast", hardware.broadcast));
  }
  ports.insert(ports.end(), {each("in_data_i", hardware.width, "data"), each("out_valid_o", 1, ""),
                             each("out_ready_i", 1, ""), each("out_last_o", 1, ""),
                             each("out_data_o", hardware.width, "data")});
  if (fabric.has_routers()) {
    ports.push_back(each("out_vc_o", vc_bits(fabric), "tells interleaved packets apart",
                         fabric.navigator().terminal_vcs() > 1));
    return ports;
  }
  ports.push_back({"drop_o", fabric.staged().columns(), "this column drops a flit",
                   !fabric.self_routing() || hardware.on_conflict == OnConflict::drop});
  ports.push_back({"control_i", fabric.control_map().word_bits(),
                   "as 'weft route --control-words' writes it", !fabric.self_routing()});
  return ports;
}

std::uint32_t flit_bits(const Fabric& fabric) {
  return fabric.hardware().width +
         (fabric.has_routers() ? 2 + header_bits(fabric) : 1 + 2 * fabric.tag_bits(true));
}

std::uint32_t vc_bits(const Fabric& fabric) {
  return std::max(1U, bits_for(fabric.navigator().terminal_vcs()));
}

}  // namespace weft::detail
