#pragma once

#include <weft/testbenches/cosim.hpp>
#include <weft/testbenches/rtl_circuit.hpp>

namespace weft::detail {

/// A register that the reset misses shows only with some starting values, and often only until the
/// first packets have passed. So short runs follow the main one, each from a fresh start.
inline constexpr std::uint32_t kShortRuns = 9;

struct PlannedRun {
  CosimOptions traffic;
  RegisterStart start;
};

/// Run 0 is `main`, with random registers. Runs 1 to kShortRuns start them as ones, as zeros and at
/// random, in turn: with one source alone, then with another, and then with all.
PlannedRun plan_run(const Fabric& fabric, const CosimOptions& main, std::uint32_t run);

}  // namespace weft::detail
