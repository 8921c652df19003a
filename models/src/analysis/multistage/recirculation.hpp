#pragma once

#include <string>
#include <vector>
#include <weft/analysis/path_table.hpp>

namespace weft::detail {

/// One pass through a single-stage network.
struct Recirculation {
  std::string function;
  Node reaches{};
};

/// A shortest sequence of the topology's interconnection functions that takes the pair's source to
/// its destination.
std::vector<Recirculation> shortest_recirculation(const Topology& topology, Pair pair);

}  // namespace weft::detail
