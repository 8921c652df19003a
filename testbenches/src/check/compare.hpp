#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <weft/sim/circuit.hpp>
#include <weft/testbenches/cosim.hpp>

#include "sim/circuit/link_names.hpp"

namespace weft::detail {

struct Comparison {
  std::uint64_t flits = 0;       ///< the same in both: on inner links, or else at the outputs
  std::uint64_t mismatches = 0;  ///< links and switches that differ
  /// The one nearest to the cause: flits in the order in which they travel, then `ready` in
  /// reverse.
  std::optional<Mismatch> first;
};

/// Compares the terminals of one cycle, and with `inside` every link and every switch state. Data
/// counts only where it is valid.
Comparison compare(const Fabric& fabric, Cycle cycle, const Snapshot& model, const Snapshot& rtl,
                   bool inside = true);

}  // namespace weft::detail
