#include <algorithm>
#include <weft/sim/traffic_run.hpp>

namespace weft {
namespace {

constexpr std::uint64_t kWatchPeriod = 64;

// Overload must not exhaust memory, so a source with this many packets under way refuses new ones.
std::uint32_t backlog_limit(const Fabric& fabric) {
  return std::max(128U, (1U << 20) / fabric.terminals());
}

}  // namespace

std::uint64_t longest_silence(const Fabric& fabric, std::uint64_t packet_flits) {
  if (!fabric.has_routers()) return 1000 + 4 * (fabric.staged().columns() + packet_flits);
  const Hardware& hardware = fabric.hardware();
  const std::uint64_t credit_loop = 2 * fabric.wiring().longest_link() + hardware.head_delay;
  return 1000 + credit_loop * (fabric.wiring().routers() + packet_flits) * fabric.vcs() *
                    fabric.wiring().ports();
}

Tally& Tally::operator+=(const Tally& other) {
  cycles += other.cycles;
  flits_offered += other.flits_offered;
  flits_delivered += other.flits_delivered;
  flits_dropped += other.flits_dropped;
  packets_delivered += other.packets_delivered;
  packets_dropped += other.packets_dropped;
  packets_refused += other.packets_refused;
  hops += other.hops;
  latency += other.latency;
  return *this;
}

TrafficRun::TrafficRun(const Fabric& fabric, Injector injector, Backend& backend)
    : injector_(std::move(injector)),
      backend_(backend),
      backlog_limit_(backlog_limit(fabric)),
      patience_(longest_silence(fabric, injector_.packet_flits())),
      watches_(fabric.has_routers() && !fabric.navigator().safe_by_construction()),
      backlog_(fabric.terminals()) {}

Tally TrafficRun::run(std::uint64_t cycles) {
  Tally tally;
  for (; tally.cycles < cycles && !deadlocked(); ++tally.cycles, ++cycle_) {
    injector_.create(offered_);
    admit(tally);
    backend_.step(offered_, events_);
    record(tally);
    if (watches_ && cycle_ % kWatchPeriod == 0) waits_ = backend_.find_deadlock();
  }
  return tally;
}

void TrafficRun::admit(Tally& tally) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < offered_.size(); ++i) {
    const Packet& packet = offered_[i];
    tally.flits_offered += std::uint64_t{packet.flits} * packet.copies();
    std::uint32_t& backlog = backlog_[raw(packet.source)];
    if (backlog >= backlog_limit_) {
      ++tally.packets_refused;
      continue;
    }
    backlog += packet.copies();
    in_flight_ += packet.copies();
    if (kept != i) offered_[kept] = packet;
    ++kept;
  }
  offered_.resize(kept);
}

void TrafficRun::record(Tally& tally) {
  // The digest is a sum, since back ends report the deliveries of a cycle in different orders.
  const std::uint64_t salt = mix(cycle_);
  std::uint64_t latency_sum = 0;
  for (const auto& [packet, at, hops] : events_.delivered) {
    const std::uint64_t latency = cycle_ - raw(packet.created);
    latency_sum += latency;
    latencies_.add(latency);
    tally.flits_delivered += packet.flits;
    tally.hops += hops;
    digest_ += mix(mix(salt + packet.id) ^ (std::uint64_t{raw(packet.source)} << 32 | raw(at)));
    --backlog_[raw(packet.source)];
  }
  for (const Packet& packet : events_.dropped) {
    tally.flits_dropped += packet.flits;
    --backlog_[raw(packet.source)];
  }
  tally.latency += static_cast<double>(latency_sum);
  tally.packets_delivered += events_.delivered.size();
  tally.packets_dropped += events_.dropped.size();

  const std::size_t finished = events_.delivered.size() + events_.dropped.size();
  in_flight_ -= finished;
  if (finished > 0 || in_flight_ == 0) last_progress_ = cycle_;
}

}  // namespace weft
