#pragma once

#include <string>
#include <vector>
#include <weft/fabric/fabric.hpp>

// The constants that tell one weft_router from another.
namespace weft::detail {

/// As weft_pkg::lookup_e.
enum class Lookup { dimension_order, turn_model, grid_adaptive, table, adaptive_table, branches };

Lookup lookup_of(const Fabric& fabric);

std::uint64_t table_bits(const Fabric& fabric);

/// `table_i`, least significant bit first.
std::vector<bool> router_table(const Fabric& fabric, Node router);

/// The same as a SystemVerilog constant.
std::string table_literal(const Fabric& fabric, Node router);

/// The first of the routers with the most inputs in use.
Node busiest_router(const Fabric& fabric);

/// `address_i`.
Address router_address(const Fabric& fabric, Node router);

}  // namespace weft::detail
