#pragma once

#include <unordered_map>
#include <vector>

#include "check/scoreboard.hpp"

namespace weft::detail {

/// Tells from its data alone which packet a delivered flit belongs to, for runs without a model. No
/// two packets under way may start with the same data, so narrow flits allow only a few at a time.
class PacketLabels {
 public:
  /// The scoreboard must outlive the labels.
  PacketLabels(const Fabric& fabric, const Scoreboard& scoreboard);

  bool has_room() const { return scoreboard_.packets().size() < room_; }

  /// The first id from `id` on whose data no packet under way starts with.
  std::uint64_t free_id(std::uint64_t id) const;

  /// Call this for each packet that the scoreboard expects.
  void add(Handle handle);

  /// The packet of a flit that leaves the network, or 0 if it is of none.
  Handle recognise(Node output, Vc vc, const Flit& flit);

 private:
  struct Arrival {
    Handle packet = 0;
    std::uint32_t flits = 0;
  };

  std::uint64_t label(std::uint64_t id) const;
  Handle starting_with(std::uint64_t label) const;

  const Scoreboard& scoreboard_;
  std::uint64_t room_;
  std::unordered_map<std::uint64_t, Handle> packets_;  // by label
  std::vector<std::uint64_t> labels_;                  // by handle
  std::vector<Arrival> arrivals_;                      // by output and VC
};

}  // namespace weft::detail
