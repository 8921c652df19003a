#pragma once

#include <cstdint>
#include <weft/topology/topology.hpp>

// Networks in which port p of every node applies interconnection function p. Each has 2^bits nodes.
namespace weft::detail {

/// The hypercube, with the functions cube_i.
Topology single_stage_cube(std::uint32_t bits);

/// Directed, with the functions shuffle and exchange.
Topology shuffle_exchange(std::uint32_t bits);

/// The barrel shifter, with the functions pm2+i and pm2-i.
Topology pm2i(std::uint32_t bits);

}  // namespace weft::detail
