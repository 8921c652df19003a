#pragma once

#include <weft/testbenches/synthesis.hpp>

#include "yosys/yosys.hpp"

namespace weft::detail {

std::uint64_t element_count(const Fabric& fabric);

/// Throws an InputError if the unit is too large to synthesize.
void require_synthesis_size(const Fabric& fabric, SynthUnit unit);

/// What is measured. A router keeps all its queues and has its coordinates as ports; a routing
/// table is the constant one of the router with the most links. A switch carries the data and a
/// whole tag.
RtlUnit measured_unit(const Fabric& fabric, const RtlDesign& design, SynthUnit unit);

/// A unit after `synth_ice40 -nobram`.
class Netlist {
 public:
  explicit Netlist(const RtlUnit& unit);

  const Area& area() const { return area_; }

  /// In MHz, for each seed of the placer from 1 up, with every input driven from a shift register
  /// and every output registered. Empty if that does not fit the device.
  std::vector<double> clock_rates(std::uint32_t seeds) const;

  /// The module `weft_netlist`, with its cells spelled out and no initial values.
  std::string verilog() const;

 private:
  std::optional<double> clock_rate(const std::filesystem::path& bench, std::uint32_t seed) const;
  std::string timing_bench() const;
  std::string load(const std::filesystem::path& folder) const;

  std::string top_;
  std::filesystem::path folder_;
  Area area_;
  std::vector<TopPort> ports_;
};

GateCount count_gates(const RtlUnit& unit);

}  // namespace weft::detail
