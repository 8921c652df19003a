#pragma once

#include <cstdint>
#include <memory>
#include <vector>
#include <weft/sim/backend.hpp>
#include <weft/sim/statistics.hpp>
#include <weft/traffic/injector.hpp>

namespace weft {

/// The most cycles that a live network with packets in it can go without finishing one.
std::uint64_t longest_silence(const Fabric& fabric, std::uint64_t packet_flits);

/// Sums over some cycles. A broadcast counts once for each copy.
struct Tally {
  std::uint64_t cycles = 0;
  std::uint64_t flits_offered = 0;
  std::uint64_t flits_delivered = 0;
  std::uint64_t flits_dropped = 0;
  std::uint64_t packets_delivered = 0;
  std::uint64_t packets_dropped = 0;
  std::uint64_t packets_refused = 0;
  std::uint64_t hops = 0;
  double latency = 0;

  Tally& operator+=(const Tally& other);
  double latency_mean() const { return latency / static_cast<double>(packets_delivered); }
};

/// Feeds traffic to a back end, and measures what comes out.
class TrafficRun {
 public:
  TrafficRun(const Fabric& fabric, Injector injector, Backend& backend);

  /// Runs more cycles, fewer if the network deadlocks.
  Tally run(std::uint64_t cycles);

  /// Of the packets delivered since `restart_histogram`.
  const Histogram& latencies() const { return latencies_; }
  void restart_histogram() { latencies_ = {}; }

  /// A hash of every delivery so far: its cycle, source, destination and packet.
  std::uint64_t digest() const { return digest_; }
  std::uint64_t cycle() const { return cycle_; }
  bool deadlocked() const { return !waits_.empty() || cycle_ - last_progress_ > patience_; }
  /// Who waits for whom in a deadlock.
  const std::vector<std::string>& waits() const { return waits_; }

 private:
  void admit(Tally& tally);
  void record(Tally& tally);

  Injector injector_;
  Backend& backend_;
  std::uint32_t backlog_limit_;
  std::uint64_t patience_;
  bool watches_;  // for a deadlock of some of the packets, since nothing rules one out
  std::vector<std::string> waits_;
  std::vector<std::uint32_t>
      backlog_;  // for each source, the copies that have not left the network
  std::uint64_t in_flight_ = 0;
  std::vector<Packet> offered_;
  Events events_;
  Histogram latencies_;
  std::uint64_t digest_ = 0;
  std::uint64_t cycle_ = 0;
  std::uint64_t last_progress_ = 0;
};

}  // namespace weft
