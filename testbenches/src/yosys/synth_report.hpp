#pragma once

#include <optional>
#include <ostream>
#include <weft/testbenches/synthesis.hpp>

#include "check/lockstep.hpp"
#include "yosys/netlist.hpp"

namespace weft::detail {

struct SynthReport {
  SynthUnit unit = SynthUnit::element;
  Area area;
  GateCount gates;
  std::uint32_t seeds = 0;
  std::vector<double> clock_rates;  ///< empty without seeds, or if the unit does not fit
  std::optional<CosimResult> lockstep;

  /// The median.
  std::optional<double> clock_rate() const;
};

void print_synth(std::ostream& out, const Fabric& fabric, const SynthReport& report, bool as_json);

}  // namespace weft::detail
