#pragma once

#include <optional>
#include <string>
#include <weft/base/random.hpp>
#include <weft/formats/port_map.hpp>

#include "check/compare.hpp"
#include "check/error_flags.hpp"
#include "check/packet_labels.hpp"
#include "check/stream_rules.hpp"
#include "formats/waves/wave_writer.hpp"
#include "sim/circuit/staged_links.hpp"
#include "sim/circuit/stream_sources.hpp"

namespace weft::detail {

class Sideband;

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
  Handle send(Packet packet, const std::vector<Node>& outputs);

  /// Queues a packet that must be dropped at its input, and flagged.
  void send_undeliverable(const Packet& packet) { errors_.expect(send(packet, {})); }

  /// Whether another packet can be sent.
  bool has_room() const { return !labels_ || labels_->has_room(); }

  void set_switches(const Settings& settings);

  /// Runs a cycle in which each source pauses, and each sink stalls, with these chances.
  void step(double pause_chance, double stall_chance);

  /// Runs without pauses until the network is empty, or reports a packet as lost.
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
  void fail(const std::optional<std::string>& fault);
  void drain_into_wary_sinks(std::uint64_t patience);
  bool any_output_valid() const;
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
  std::optional<StreamRules> stream_rules_;
  std::optional<StagedLinks> dropping_;  // of self-routing switches, whose drops the model shows
  ErrorFlags errors_;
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
  bool sinks_wait_for_valid_ = false;
};

}  // namespace weft::detail
