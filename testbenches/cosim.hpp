#pragma once

#include <functional>
#include <optional>
#include <weft/testbenches/lockstep.hpp>
#include <weft/traffic/workload.hpp>

namespace weft {

struct CosimOptions {
  static constexpr std::uint64_t kDefaultCycles = 10000;
  static constexpr double kMaxStall = 0.95;

  /// Without a load or a packet length, those vary: from light load to overload, and from 1 to 8
  /// flits.
  Workload workload;
  /// The chance that a source pauses, or a sink stalls, in a cycle. It varies unless given.
  std::optional<double> stall;
  WaveWriter* waves = nullptr;
  std::function<void(std::uint64_t cycles)> progress;
  CosimRules rules{};

  /// Throws an OptionError if they do not suit the fabric. Call it before a long build.
  void check(const Fabric& fabric) const;
};

/// Runs both circuits in lock-step under random traffic and stalls, and then drains them.
/// Switches that a control word sets get random settings, which change from time to time.
CosimResult cosimulate(const Fabric& fabric, Circuit& model, Circuit& rtl,
                       const CosimOptions& options);

/// Runs the same traffic through the RTL alone, and checks that each packet reaches its outputs
/// once, intact and, if the rules say so, in order.
CosimResult check_delivery(const Fabric& fabric, Circuit& rtl, CosimOptions options);

}  // namespace weft
