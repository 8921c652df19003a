#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>
#include <weft/sim/simulation.hpp>

#include "hardware/router_mode.hpp"
#include "sim/inspect/inspection.hpp"

namespace weft::detail {

/// Gathers the statistics that need a look inside the network on every cycle: link use, stall
/// causes and a journey. Beside a back end that shows nothing, it runs the fast one, which is in
/// the same state on every cycle.
class Inspector {
 public:
  Inspector(const Fabric& fabric, const SimOptions& options, const Backend& backend);

  void set_switches(const Settings& settings);
  void idle(std::uint64_t cycles);
  /// After the back end has run the cycle.
  void observe(std::uint64_t cycle, std::span<const Packet> offered, const Events& events);

  /// Since the last call; in the order of SimResult::link_use.
  std::vector<std::uint64_t> take_link_flits();
  Stalls take_stalls() { return std::exchange(stalls_, {}); }
  const std::optional<PacketJourney>& journey() const { return journey_; }

 private:
  using Cause = std::uint64_t Stalls::*;

  // An output of a router when flits bid for it.
  struct Output {
    VcSet with_credit = 0;
    VcSet free = 0;
    VcSet empty = 0;
    std::uint32_t spent = 0;
  };

  void offer(const Packet& packet, std::uint64_t cycle);
  void observe_sources(std::uint64_t cycle);
  void observe_routers(std::uint64_t cycle);
  void follow_into(std::size_t queue);
  void observe_switches(std::uint64_t cycle);
  bool moved(std::size_t queue) const;
  Cause router_cause(std::size_t queue) const;
  Output output_of(std::size_t queue, Port port) const;
  bool lost_switch(std::uint32_t column, std::uint32_t input, const StreamProbe& flit) const;
  std::uint32_t departure_key(std::uint32_t endpoint) const;

  Fabric fabric_;
  RouterMode mode_;
  bool wants_links_;
  bool wants_stalls_;
  std::uint64_t wanted_packet_;
  std::unique_ptr<Backend> shadow_;
  Events shadow_events_;
  const Inspection* inside_;

  std::vector<VcSet> sent_;
  std::vector<std::uint64_t> link_flits_;
  std::vector<std::uint64_t> unsent_;  // flits at each terminal
  std::vector<QueueProbe> queues_, queues_before_;
  std::vector<StreamProbe> streams_, streams_before_;
  Stalls stalls_;

  std::optional<PacketJourney> journey_;
  std::uint32_t copies_left_ = 0;
  std::uint64_t flits_ahead_ = 0;                      // of the packet, at its source
  std::map<std::size_t, std::size_t> stops_;           // by queue or link
  std::map<std::uint32_t, std::uint64_t> departures_;  // the cycle in which its head left
};

}  // namespace weft::detail
