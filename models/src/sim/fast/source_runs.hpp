#pragma once

#include <hwy/base.h>

#include <limits>
#include <tuple>
#include <vector>

#include "sim/fast/queue_planes.hpp"

namespace weft::detail {

/// The sources of a region of the fast router network, numbered from its first.
///
/// A source's *run* is the next packets that it will send, which all have one length. Its VCs take
/// turns, so the heads of a run can wait in the router's queues from the start, and the lanes only
/// count them. Packets that cannot join the run wait in a backlog until it ends.
template <typename Lane, std::size_t Lanes>
class SourceRuns {
  struct Source {
    RouterLaneMap::Exit entry;
    std::uint32_t next_vc = 0;    // of the next packet to join, times Lanes
    std::uint32_t run_flits = 0;  // 0 while there is a backlog
  };

 public:
  /// For a loop to keep in registers.
  struct View {
    Source* sources;
    RunPlanes<Lane> runs;
    std::uint32_t end_vc;

    /// Whether a packet of this length can join the run. It begins one if there is none.
    bool takes(std::size_t source, Lane flits) const {
      const Lane waiting = runs.waiting[source];
      if (HWY_LIKELY(sources[source].run_flits == flits))
        return waiting != std::numeric_limits<Lane>::max();
      if (waiting == 0) sources[source].run_flits = runs.flits[source] = flits;
      return waiting == 0;
    }

    /// Adds such a packet, and returns the queue for its head.
    RouterLaneMap::Exit join(std::size_t source) const {
      const Source before = sources[source];
      const std::uint32_t next_vc = before.next_vc + Lanes;
      sources[source].next_vc = next_vc == end_vc ? 0 : next_vc;
      ++runs.waiting[source];
      return {before.entry.queue + before.next_vc, before.entry.router};
    }

    void set_backlog(std::size_t source, bool has_one) const {
      runs.has_backlog[source] = has_one ? 1 : 0;
      if (has_one) sources[source].run_flits = 0;
    }
  };

  SourceRuns(const RouterLaneMap& map, const QueuePlanes<Lane>& planes, std::size_t region,
             std::uint32_t vcs) {
    for (std::size_t slot = 0; slot < map.terminal_slots(); ++slot) {
      const std::size_t block = map.router_blocks() + slot / Lanes;
      if (map.region_of(block) != region) continue;
      if (sources_.empty())
        std::tie(first_slot_, first_terminal_) = std::pair(slot, map.first_node_of(block));
      sources_.push_back({map.exits()[map.router_slots() + slot]});
    }
    backlogs_.resize(sources_.size());
    view_ = {sources_.data(), planes.runs(first_slot_), static_cast<std::uint32_t>(vcs * Lanes)};
  }
  SourceRuns(const SourceRuns&) = delete;
  SourceRuns& operator=(const SourceRuns&) = delete;

  std::size_t first_terminal() const { return first_terminal_; }
  /// Among the slots of terminals.
  std::size_t first_slot() const { return first_slot_; }
  std::size_t size() const { return sources_.size(); }
  View view() const { return view_; }
  QueueEnds* backlogs() { return backlogs_.data(); }

 private:
  std::size_t first_terminal_ = 0;
  std::size_t first_slot_ = 0;
  std::vector<Source> sources_;
  std::vector<QueueEnds> backlogs_;
  View view_{};
};

}  // namespace weft::detail
