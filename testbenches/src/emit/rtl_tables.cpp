#include "emit/rtl_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <weft/base/bits.hpp>

#include "fabric/router_fabric.hpp"
#include "fabric/switch_fabric.hpp"
#include "formats/reports/control_words.hpp"
#include "routing/grid_routing.hpp"

namespace weft::detail {
namespace {

std::uint32_t port_bits(const Fabric& fabric) {
  return std::max(1U, bits_for(fabric.wiring().ports()));
}

void append(std::vector<bool>& bits, std::uint64_t value, std::uint32_t width) {
  for (std::uint32_t bit = 0; bit < width; ++bit) bits.push_back(bit_at(value, bit) != 0);
}

void append(std::vector<bool>& bits, const Fabric& fabric, Hop hop) {
  append(bits, raw(hop.port), port_bits(fabric));
  append(bits, hop.vcs, fabric.vcs());
}

}  // namespace

Lookup lookup_of(const Fabric& fabric) {
  if (fabric.hardware().multicast) return Lookup::branches;
  const auto* const grid = dynamic_cast<const GridRouting*>(&fabric.navigator().routing());
  if (grid == nullptr)
    return fabric.navigator().traits().adaptive ? Lookup::adaptive_table : Lookup::table;
  if (grid->settings().rule == GridRouting::Rule::turn_model) return Lookup::turn_model;
  return grid->settings().rule == GridRouting::Rule::adaptive ? Lookup::grid_adaptive
                                                              : Lookup::dimension_order;
}

std::uint64_t table_bits(const Fabric& fabric) {
  const std::uint64_t hop = port_bits(fabric) + fabric.vcs();
  switch (lookup_of(fabric)) {
    case Lookup::table:
      return fabric.terminals() * (hop + 1);
    case Lookup::adaptive_table:
      return fabric.terminals() * (3 * hop + 1);
    case Lookup::branches:
      return fabric.branches().most_branches() * (hop + fabric.terminals());
    default:
      return 1;
  }
}

std::vector<bool> router_table(const Fabric& fabric, Node router) {
  const Lookup lookup = lookup_of(fabric);
  const Routing& routing = fabric.navigator().routing();
  std::vector<bool> bits;
  if (lookup == Lookup::branches) {
    for (const Branch& branch : fabric.branches().at(router)) {
      append(bits, fabric, branch.hop);
      for (std::uint32_t terminal = 0; terminal < fabric.terminals(); ++terminal)
        bits.push_back(branch.destinations[terminal]);
    }
  }
  for (std::uint32_t terminal = 0; (lookup == Lookup::table || lookup == Lookup::adaptive_table) &&
                                   terminal < fabric.terminals();
       ++terminal) {
    const Route route =
        routing.route_one(routing.router_address(router), routing.terminal_address(Node{terminal}));
    append(bits, fabric, route.first);
    if (lookup == Lookup::adaptive_table) {
      append(bits, fabric, route.second);
      append(bits, fabric, route.escape);
    }
    bits.push_back(route.first.to_terminal);
  }
  bits.resize(table_bits(fabric));
  return bits;
}

// Verilator limits the width of one number, so the table is written in pieces.
std::string table_literal(const Fabric& fabric, Node router) {
  constexpr std::size_t kPieceBits = 256;
  const std::vector<bool> bits = router_table(fabric, router);
  std::vector<std::string> pieces;
  for (std::size_t first = 0; first < bits.size(); first += kPieceBits) {
    const ControlWord piece(
        bits.begin() + static_cast<std::ptrdiff_t>(first),
        bits.begin() + static_cast<std::ptrdiff_t>(std::min(bits.size(), first + kPieceBits)));
    pieces.push_back(fmt::format("{}'h{}", piece.size(), control_word_hex(piece)));
  }
  return fmt::format("{{{}}}", fmt::join(pieces.rbegin(), pieces.rend(), ",\n         "));
}

Node busiest_router(const Fabric& fabric) {
  const Wiring& wiring = fabric.wiring();
  std::vector<std::uint32_t> inputs(wiring.routers());
  for (std::uint32_t endpoint = 0; endpoint < wiring.routers() * wiring.ports(); ++endpoint)
    inputs[raw(wiring.node_at(endpoint))] += wiring.upstream(endpoint) != Wiring::kNone ? 1 : 0;
  return static_cast<Node>(std::max_element(inputs.begin(), inputs.end()) - inputs.begin());
}

Address router_address(const Fabric& fabric, Node router) {
  return lookup_of(fabric) < Lookup::table ? fabric.navigator().routing().router_address(router)
                                           : 0;
}

}  // namespace weft::detail
