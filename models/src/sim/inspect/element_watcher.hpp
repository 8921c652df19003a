#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>
#include <weft/sim/simulation.hpp>

#include "fabric/router_fabric.hpp"
#include "fabric/switch_fabric.hpp"
#include "sim/inspect/inspection.hpp"

namespace weft::detail {

/// What an Inspector was asked for, and what it has seen so far.
struct Findings {
  bool wants_stalls = false;
  Stalls stalls;
  std::uint64_t wanted_packet = kNoPacket;
  std::optional<PacketJourney> journey;
  std::uint32_t copies_left = 0;  ///< of the wanted packet, while it is under way
};

/// The part of an Inspector that depends on whether the elements are routers or exchange switches.
/// Links are numbered as in Snapshot::links.
class ElementWatcher {
 public:
  virtual ~ElementWatcher() = default;

  /// The link on which terminal 0 sends. Those of the others follow.
  virtual std::uint32_t first_source_link() const = 0;
  /// Picks, from a count for each link, those that SimResult::link_use lists.
  virtual std::vector<std::uint64_t> between_elements(
      std::span<const std::uint64_t> counts) const = 0;
  /// Adds the stalls of the cycle that has just run, and follows the wanted packet through it.
  virtual void observe(std::uint64_t cycle, const Inspection& inside, std::span<const VcSet> sent,
                       Findings& findings) = 0;

 protected:
  using Cause = std::uint64_t Stalls::*;
};

std::unique_ptr<ElementWatcher> watch_routers(const RouterFabric& fabric);
std::unique_ptr<ElementWatcher> watch_switches(const SwitchFabric& fabric);

}  // namespace weft::detail
