#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <weft/analysis/safe_fabric.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/sim/backend.hpp>
#include <weft/traffic/pattern.hpp>
#include <weft/traffic/workload.hpp>

namespace weft {

enum class RunStatus {
  completed,  ///< it ran the cycles that were asked for, or a whole trace or collective
  converged,
  saturated,
  deadlocked,
};

std::string_view to_string(RunStatus status);

/// Mean cycles, which add up to the mean latency.
struct LatencySplit {
  double queueing = 0;       ///< waiting, at the source and in the network
  double hops = 0;           ///< the head's way through an idle network
  double serialisation = 0;  ///< the flits behind the head
};

/// Counts of packets, in bins of one width.
struct LatencyHistogram {
  std::uint64_t first = 0;  ///< the least latency of the first bin
  std::uint64_t width = 1;
  std::vector<std::uint64_t> counts;
};

/// Over the nodes that offered traffic.
struct Fairness {
  double index = 1;         ///< Jain's, of the share of each node's traffic that arrived
  double accepted_min = 0;  ///< flits a cycle from one node
  double accepted_max = 0;
  Node slowest{};  ///< the node whose packets have the highest mean latency
  double slowest_latency = 0;
};

/// Cycles in which a flit was first in its queue and did not move, by cause.
struct Stalls {
  std::uint64_t source = 0;       ///< a terminal could not send into the network
  std::uint64_t head_delay = 0;   ///< a head sat out `head-delay`
  std::uint64_t vc = 0;           ///< other packets held every VC that it may take
  std::uint64_t credit = 0;       ///< the next queue was full
  std::uint64_t arbitration = 0;  ///< another flit won its input or its output

  Stalls& operator+=(const Stalls& other);
  bool operator==(const Stalls&) const = default;
};

/// The way of one packet's head.
struct PacketJourney {
  struct Stop {
    std::string place;  ///< "terminal 3", "router 5", "stage 2 switch 1"
    std::string port;   ///< by which it came
    std::uint32_t vc = 0;
    std::uint64_t arrived = 0;  ///< the first cycle in which it could have left
    std::optional<std::uint64_t> left;
    Stalls stalls;  ///< the rest of its wait, it was behind other flits
  };

  Packet packet;  ///< without its group
  std::uint32_t copies = 1;
  std::vector<Stop> stops;
  std::optional<std::uint64_t> delivered;  ///< the cycle of its tail
  bool dropped = false;
};

struct CollectiveResult {
  std::string name;  ///< "all-reduce"
  std::string algorithm;
  std::uint32_t nodes = 0;
  std::uint64_t completion = 0;   ///< the cycle in which the last flit arrived
  std::uint64_t lower_bound = 0;  ///< which no algorithm beats on this fabric
  std::string bound_by;
};

/// Figures cover the measured cycles, except the digest, which covers the warm-up too.
struct SimResult {
  RunStatus status = RunStatus::completed;
  std::uint64_t warmup = 0;
  std::uint64_t cycles = 0;
  double offered = 0;  ///< flits a node a cycle
  double accepted = 0;
  std::optional<double> accepted_ci95;
  bool overloaded = false;  ///< source queues grow, so latency depends on the length of the run
  std::optional<double> latency_mean;  ///< empty if nothing was delivered
  std::optional<double> latency_ci95;  ///< half-width
  std::optional<std::uint64_t> latency_min;
  std::optional<std::uint64_t> latency_p50;
  std::optional<std::uint64_t> latency_p90;
  std::optional<std::uint64_t> latency_p99;
  std::optional<std::uint64_t> latency_p999;
  std::optional<std::uint64_t> latency_max;
  LatencyHistogram latency_histogram;  ///< at most 64 bins
  std::optional<LatencySplit> latency_split;
  std::optional<Fairness> fairness;
  std::optional<double> round_trip_mean;  ///< from a request's creation to its reply's delivery
  std::optional<double> hops_mean;
  std::uint64_t packets_delivered = 0;
  std::uint64_t packets_dropped = 0;    ///< by switches that drop the loser of a conflict
  std::uint64_t packets_refused = 0;    ///< by sources whose backlog was full
  std::uint64_t unreachable_pairs = 0;  ///< which failures cut off, and which get no traffic
  std::vector<std::string> waits;       ///< who waits for whom in a deadlock
  std::optional<CollectiveResult> collective;
  std::uint64_t digest = 0;
  double seconds = 0;  ///< of processor time, warm-up included

  // On request.
  /// Flits a cycle, in the order of LinkLoads::by_channel: by Graph::channel_index, for exchange
  /// switches of the same network built of routers.
  std::vector<double> link_use;
  std::optional<Stalls> stalls;
  std::optional<PacketJourney> journey;  ///< empty if no such packet was sent
};

struct SimOptions {
  /// Replaces the pattern that the workload names.
  std::shared_ptr<const Pattern> pattern;
  /// Called now and then with the cycles run so far.
  std::function<void(std::uint64_t)> progress;

  /// A run has converged when its interval of the mean latency is within this share of the mean.
  double precision = 0.01;

  bool link_use = false;
  bool stalls = false;
  std::optional<std::uint64_t> journey{};  ///< a packet's id
  /// Called with the packets that enter their sources' queues in a cycle, if there are any.
  std::function<void(Cycle, std::span<const Packet>)> on_offer{};

  // As in FastOptions, where `simulate` makes the back end.
  std::string vector_unit{};
  std::uint32_t threads = 1;
};

/// Runs the workload on a back end that was made for this fabric and has not run yet.
SimResult simulate(const SafeFabric& fabric, const Workload& workload, Backend& backend,
                   const SimOptions& options = {});

/// The same on the fast back end. Runs share nothing that changes, so threads can run many at once.
SimResult simulate(const SafeFabric& fabric, const Workload& workload,
                   const SimOptions& options = {});

}  // namespace weft
