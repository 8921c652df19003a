#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <weft/formats/description.hpp>
#include <weft/testbenches/cosim.hpp>
#include <weft/testbenches/synthesis.hpp>

namespace weft {

/// What `weft synth` is asked.
struct SynthOptions {
  static constexpr std::uint64_t kMaxSeeds = 100;

  SynthUnit unit = SynthUnit::element;
  std::uint64_t seeds = 3;      ///< placements whose median is the clock rate; 0 for area alone
  bool lockstep = false;        ///< also runs the netlist in lock-step with the model
  std::filesystem::path rtl{};  ///< a folder of `weft rtl` to measure, in place of weft's own RTL
  /// Told of each slow step as it starts.
  std::function<void(const std::string&)> on_step{};
};

/// The answer of `weft synth`.
struct SynthResult {
  Fabric fabric;
  SynthUnit unit = SynthUnit::element;
  std::uint64_t elements = 0;  ///< the routers or switches of the fabric
  Area area{};
  GateCount gates{};
  std::uint32_t seeds = 0;
  /// In MHz, for each seed. Empty without seeds, or if the unit does not fit the device.
  std::vector<double> clock_rates{};
  std::optional<CosimResult> lockstep{};

  /// The median of `clock_rates`.
  std::optional<double> clock_rate() const;
  /// False only if the netlist differs from the model.
  bool passed() const { return !lockstep || !lockstep->fault; }
};

/// Measures the RTL with Yosys and nextpnr. Throws a ToolError if one is missing or fails.
SynthResult run_synth(const Description& description, const SynthOptions& options = {});

/// What `weft synth` prints, without and with `--json`.
void print_text(std::ostream& out, const SynthResult& result);
void print_json(std::ostream& out, const SynthResult& result);

}  // namespace weft
