#pragma once

#include <functional>
#include <optional>
#include <weft/analysis/safe_fabric.hpp>
#include <weft/formats/port_map.hpp>
#include <weft/sim/circuit.hpp>
#include <weft/traffic/workload.hpp>

namespace weft {

namespace detail {
class WaveWriter;
}  // namespace detail

/// One signal on which the model and the RTL differ.
struct Mismatch {
  Cycle cycle{};
  Place place;  ///< of the element that drives it
  std::string signal;
  std::string model;
  std::string rtl;

  std::string message() const;
};

enum class Compared {
  links,       ///< every link and switch with the model's, in every cycle
  terminals,   ///< only the terminals, in every cycle
  deliveries,  ///< what arrives with what was sent, whenever it does; there is no model
};

/// What is asked of the RTL.
struct CosimRules {
  Compared compared = Compared::links;
  bool ordered = true;  ///< for deliveries; otherwise order is checked where the fabric promises it
  bool takes_stalls = true;
  bool takes_long_packets = true;

  static CosimRules of(const PortMap& map) {
    return {map.by_delivery ? Compared::deliveries : Compared::terminals, map.ordered,
            map.has("out-ready"), map.has("out-last")};
  }
};

struct CosimResult {
  Compared compared = Compared::links;
  bool ordered = false;            ///< whether the order of packets was checked
  std::uint64_t cycles = 0;        ///< with traffic, up to any fault
  std::uint64_t drain_cycles = 0;  ///< after those, until the network was empty
  std::uint64_t flits_compared = 0;
  std::uint64_t packets_delivered = 0;
  std::uint64_t mismatches = 0;  ///< in the cycle of the fault, at which the run stops
  std::optional<Mismatch> mismatch;
  /// What went wrong: the mismatch, a broken delivery rule, or the RTL stopping.
  std::optional<std::string> fault;
};

struct CosimOptions {
  static constexpr std::uint64_t kDefaultCycles = 10000;
  static constexpr double kMaxStall = 0.95;

  /// Without a load or a packet length, those vary: from light load to overload, and from 1 to 8
  /// flits.
  Workload workload;
  /// The chance that a source pauses, or a sink stalls, in a cycle. It varies unless given.
  std::optional<double> stall;
  detail::WaveWriter* waves = nullptr;
  std::function<void(std::uint64_t cycles)> progress;
  CosimRules rules{};

  /// Throws an OptionError if they do not suit the fabric. Call it before a long build.
  void check(const Fabric& fabric) const;
};

/// Runs both circuits in lock-step under random traffic and stalls, and then drains them.
/// Switches that a control word sets get random settings, which change from time to time.
CosimResult cosimulate(const SafeFabric& fabric, Circuit& model, Circuit& rtl,
                       const CosimOptions& options);

/// Runs the same traffic through the RTL alone, and checks that each packet reaches its outputs
/// once, intact and, if the rules say so, in order.
CosimResult check_delivery(const SafeFabric& fabric, Circuit& rtl, CosimOptions options);

}  // namespace weft
