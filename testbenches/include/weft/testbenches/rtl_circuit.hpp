#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>
#include <weft/analysis/safe_fabric.hpp>
#include <weft/formats/waves.hpp>
#include <weft/sim/circuit.hpp>
#include <weft/testbenches/pins.hpp>
#include <weft/testbenches/rtl_design.hpp>

namespace weft {

namespace detail {
struct VerilatorUnit;
}  // namespace detail

struct RtlOptions {
  enum class Build {
    automatic,  ///< flat if that is quick, or if the design's wiring was edited
    flat,       ///< the top module as a whole
    tiled,      ///< each element once, instanced and wired from C++; quick at any size
  };

  std::optional<RtlDesign> design;  ///< what weft emits, unless given
  Build build = Build::automatic;
  bool trace = false;  ///< so that the circuit can serve as an InternalTrace
  std::function<void()> on_build;
  bool coverage = false;  ///< counts lines and toggles
};

/// A fabric's RTL, running under Verilator. Its calls may throw harness::Stopped.
class RtlCircuit : public Circuit, public InternalTrace {
 public:
  void clock() final;
  std::string declarations() final;
  std::string changes(bool clock_high) final;

  /// As harness::Library does.
  void hold_assertions(std::string* first) { library_->hold_assertions(first); }

  /// In Verilator's format, if the options asked for coverage.
  void write_coverage(const std::string& path) { library_->write_coverage(path); }

 protected:
  RtlCircuit(const RtlOptions& options, std::vector<detail::VerilatorUnit> units,
             const std::vector<SourceFile>& benches = {});

  /// An instance whose `clk_i` and `rst_ni` this class drives.
  harness::Instance& instantiate(std::size_t unit, const std::string& name);

  /// Call this once all instances exist, with their inputs idle.
  void reset();

  /// Call this first in `settle`, which must then evaluate every instance.
  void begin_cycle();

 private:
  struct Clocked {
    harness::Instance* instance;
    Pins clock;
  };

  void drive_clock(bool high);

  std::unique_ptr<harness::Library> library_;
  std::vector<Clocked> instances_;
  bool traced_;
  bool clock_high_ = false;
};

/// Builds the RTL, or takes it from the cache, and resets it.
std::unique_ptr<RtlCircuit> make_rtl_circuit(const SafeFabric& fabric, RtlOptions options = {});

}  // namespace weft
