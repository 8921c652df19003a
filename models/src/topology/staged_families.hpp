#pragma once

#include <cstdint>
#include <weft/topology/staged.hpp>

// The named multistage networks, each with 2^bits ports.
namespace weft::detail {

/// Stages n - 1 down to 0, each a perfect shuffle and then its switches.
StagedNetwork omega_network(std::uint32_t bits);

/// The inverse Omega: stages 0 to n - 1, each its switches and then an inverse shuffle.
StagedNetwork flip_network(std::uint32_t bits);

/// Stages 0 to n - 1; the switches of stage i join lines that differ in bit i.
StagedNetwork cube_network(std::uint32_t bits);

/// The cube with its stages from n - 1 down to 0.
StagedNetwork generalized_cube_network(std::uint32_t bits);

/// Stages n - 1 down to 0; each feeds two baseline networks of half the size.
StagedNetwork baseline_network(std::uint32_t bits);

/// Stages n - 1 down to 0; after stage i, bits 0 and i of the line change places.
StagedNetwork butterfly_network(std::uint32_t bits);

/// Stages 2n - 2 down to 0: a baseline network and its mirror image, sharing the middle stage.
StagedNetwork benes_network(std::uint32_t bits);

}  // namespace weft::detail
