#pragma once

#include <functional>
#include <string>
#include <weft/formats/sim_report.hpp>

#include "formats/waves/wave_writer.hpp"

namespace weft::detail {

struct BackendChoice {
  std::string name = "fast";  ///< or "systemc" or "rtl"
  std::string vector_unit;    ///< of the fast back end
  /// The fast back end moves no data, so a run with waves uses the SystemC model in its place.
  WaveOptions waves;
  std::function<void()> on_build;
  bool assertions = false;  ///< those of the RTL, which halve its speed
};

struct BackendRun {
  SimReport report;
  std::string waves_note;
};

/// Simulates on any of the three back ends.
BackendRun simulate_on(const BackendChoice& choice, const Fabric& fabric, const Workload& workload,
                       const SimOptions& options = {});

}  // namespace weft::detail
