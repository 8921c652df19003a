#pragma once

#include <memory>
#include <vector>
#include <weft/fabric/fabric.hpp>
#include <weft/traffic/packet.hpp>
#include <weft/traffic/pattern.hpp>
#include <weft/traffic/workload.hpp>

namespace weft {

/// Creates packets: in each cycle, each terminal has the same independent chance of one.
/// It jumps from one packet to the next, so its cost does not depend on the idle terminals.
/// Packets for which failures leave no route are not created.
class Injector {
 public:
  Injector(const Fabric& fabric, const Workload& workload, std::shared_ptr<const Pattern> pattern);

  /// Changes the load, in flits a node a cycle, from the next cycle on.
  void set_load(double load);

  std::uint32_t packet_flits() const { return flits_; }

  /// Replaces `packets` with those of the next cycle, in order of source. Their groups are the
  /// injector's.
  void create(std::vector<Packet>& packets);

 private:
  std::uint64_t gap();
  void draw_groups();
  bool complete(Packet& packet);

  Fabric fabric_;
  std::shared_ptr<const Pattern> pattern_;
  Random random_;
  std::uint32_t terminals_;
  std::uint32_t flits_;
  double broadcast_share_ = 0;
  bool plain_ = true;  // a packet needs only a destination
  std::shared_ptr<std::vector<NodeSet>> groups_;
  double gap_scale_ = 0;
  std::uint64_t next_slot_ = 0;  // of the next packet, counting terminals from this cycle's first
  std::uint64_t next_id_ = 0;
  std::uint64_t cycle_ = 0;
};

}  // namespace weft
