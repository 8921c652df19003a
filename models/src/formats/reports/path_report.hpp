#pragma once

#include <ostream>
#include <vector>
#include <weft/analysis/path_table.hpp>

// The answers of `weft route` on networks that are not staged, and of `weft perm`.
namespace weft::detail {

/// The routers, ports and VCs of each pair's route in an idle network, with the choices at each.
void print_router_paths(std::ostream& out, const Fabric& fabric, const std::vector<Pair>& pairs,
                        std::uint64_t seed, bool as_json);

/// The shortest sequence of interconnection functions for each pair.
void print_recirculations(std::ostream& out, const Topology& topology,
                          const std::vector<Pair>& pairs, bool as_json);

void print_permutation(std::ostream& out, const Permutation& permutation, bool as_json);

}  // namespace weft::detail
