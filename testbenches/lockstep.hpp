#pragma once

#include <optional>
#include <string>
#include <weft/base/random.hpp>
#include <weft/formats/port_map.hpp>
#include <weft/formats/wave_writer.hpp>
#include <weft/sim/stream_sources.hpp>
#include <weft/testbenches/compare.hpp>
#include <weft/testbenches/packet_labels.hpp>

namespace weft {

class Sideband;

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

/// Drives a model and the RTL with the same packets and stalls, and checks every cycle.
class Lockstep {
 public:
  /// All the arguments must outlive it. `waves` may be null.
  Lockstep(const Fabric& fabric, Circuit& model, Circuit& rtl, std::uint64_t seed,
           WaveWriter* waves)
      : Lockstep(fabric, &model, rtl, seed, waves, {}) {}

  /// `model` is null if only deliveries are compared.
  Lockstep(const Fabric& fabric, Circuit* model, Circuit& rtl, std::uint64_t seed,
           WaveWriter* waves, const CosimRules& rules);

  /// Queues a packet, which must reach these outputs, sorted. Its id and creation time are set
  /// here.
  void send(Packet packet, const std::vector<Node>& outputs);

  /// Whether another packet can be sent.
  bool has_room() const { return !labels_ || labels_->has_room(); }

  void set_switches(const Settings& settings);

  /// Runs a cycle in which each source pauses, and each sink stalls, with these chances.
  void step(double pause_chance, double stall_chance);

  /// Runs without stalls until the network is empty, or reports a packet as lost.
  void drain();

  std::uint32_t waiting(Node source) const { return sources_.waiting(source); }
  bool empty() const;
  bool failed() const { return result_.fault.has_value(); }
  std::uint64_t cycle() const { return cycle_; }
  /// Of the last cycle.
  const Snapshot& rtl_snapshot() const { return rtl_view_; }
  CosimResult result() const;

 private:
  void run_cycle();
  void score();
  void recognise_flits();
  /// The view whose flits say which packet they belong to.
  Snapshot& lead() { return model_ != nullptr ? model_view_ : rtl_view_; }

  const Fabric& fabric_;
  CosimRules rules_;
  Circuit* model_;
  Circuit& rtl_;
  const Sideband* sideband_;
  WaveWriter* waves_;
  Random random_;
  Scoreboard scoreboard_;
  std::optional<PacketLabels> labels_;
  StreamSources sources_;
  Snapshot model_view_;
  Snapshot rtl_view_;
  CosimResult result_;
  std::string assertion_;  // the first that failed
  std::uint64_t assertion_cycle_ = 0;
  std::uint64_t cycle_ = 0;
  std::uint64_t quiet_cycles_ = 0;
  std::uint64_t next_id_ = 0;
  std::uint32_t longest_packet_ = 1;
};

}  // namespace weft
