#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <weft/analysis/safe_fabric.hpp>
#include <weft/formats/waves.hpp>
#include <weft/sim/circuit.hpp>
#include <weft/testbenches/rtl_design.hpp>

namespace weft {

/// What the RTL's registers hold before the reset. One that the reset misses keeps this value.
struct RegisterStart {
  enum class Values { zeros, ones, random };

  Values values = Values::random;
  std::uint64_t seed = 1;  ///< of random values, and of the RTL's own random numbers
};

/// How to build and start a fabric's RTL.
struct RtlOptions {
  enum class Build {
    automatic,  ///< flat if that is quick, or if the design's wiring was edited
    flat,       ///< the top module as a whole
    tiled,      ///< each element once, instanced and wired from C++; quick at any size
  };

  std::optional<RtlDesign> design;  ///< what weft emits, unless given
  Build build = Build::automatic;
  bool trace = false;  ///< so that the circuit can serve as an InternalTrace
  /// Called if the RTL is not in the cache, before the build starts.
  std::function<void()> on_build;
  bool coverage = false;  ///< counts lines and toggles
  RegisterStart start{};
  /// Builds a whole network sooner, and runs it more slowly.
  bool short_run = false;
};

/// A fabric's RTL, running under Verilator. If the RTL fails an assertion, calls $finish or does
/// not settle, the call that runs it throws a std::runtime_error.
class RtlCircuit : public Circuit, public InternalTrace {
 public:
  /// In Verilator's format, if the options asked for coverage.
  virtual void write_coverage(const std::string& path) = 0;
};

/// Builds the RTL, or takes it from the cache, and resets it. Throws a ToolError if Verilator or
/// the compiler is missing or fails.
std::unique_ptr<RtlCircuit> make_rtl_circuit(const SafeFabric& fabric, RtlOptions options = {});

}  // namespace weft
