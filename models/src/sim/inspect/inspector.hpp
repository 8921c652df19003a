#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>
#include <weft/sim/simulation.hpp>

#include "sim/inspect/element_watcher.hpp"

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
  Stalls take_stalls() { return std::exchange(findings_.stalls, {}); }
  const std::optional<PacketJourney>& journey() const { return findings_.journey; }

 private:
  void offer(const Packet& packet, std::uint64_t cycle);
  void observe_sources(std::uint64_t cycle);

  bool wants_links_;
  std::unique_ptr<ElementWatcher> watcher_;
  std::unique_ptr<Backend> shadow_;
  Events shadow_events_;
  const Inspection* inside_;

  std::vector<VcSet> sent_;
  std::vector<std::uint64_t> link_flits_;
  std::vector<std::uint64_t> unsent_;  // flits at each terminal
  Findings findings_;
  std::uint64_t flits_ahead_ = 0;  // of the wanted packet, at its source
};

}  // namespace weft::detail
