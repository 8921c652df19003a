#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>
#include <weft/sim/backend.hpp>

#include "fabric/router_fabric.hpp"
#include "sim/fast/awake_blocks.hpp"
#include "sim/fast/source_runs.hpp"

namespace weft::detail {

/// The scalar half of a region of the fast router network. Vector code only counts flits; this
/// follows the head of each packet from queue to queue, once a hop, and shows each queue's first
/// head to the lanes. `Target` keeps the copies for different instruction sets apart.
///
/// The loops are short and copy what they use into locals, since a byte store could change any
/// member as far as the compiler knows.
template <typename Lane, std::size_t Lanes, std::int64_t Target>
class HeadQueues {
 public:
  HeadQueues(const Fabric& fabric, const RouterLaneMap& map, const QueuePlanes<Lane>& planes,
             std::size_t region)
      : fabric_(fabric),
        navigator_(fabric.navigator()),
        map_(map),
        region_(region),
        multicast_(fabric.hardware().multicast),
        plain_(planes.plain()),
        outgrows_cache_(map.outgrows_cache()),
        bids_(planes.bids()),
        sources_(map, planes, region, navigator_.terminal_vcs()),
        view_{{planes.ends(), nullptr}, planes.heads(), planes.spare(region)},
        awake_(map, region) {
    for (auto& boxes : outboxes_) boxes.resize(map.regions());
    grow(1);
  }

  AwakeBlocks& awake() { return awake_; }
  const Packet& packet(Handle handle) const { return packets_[handle]; }
  std::size_t packets() const { return records_.size() - 1 - free_count_; }

  /// The part of these packets, which are in order of source, that starts in this region.
  std::span<const Packet> own_part(std::span<const Packet> sorted) const {
    const auto from = [&](std::size_t terminal) {
      return std::partition_point(sorted.begin(), sorted.end(), [terminal](const Packet& packet) {
        return raw(packet.source) < terminal;
      });
    };
    return {from(sources_.first_terminal()), from(sources_.first_terminal() + sources_.size())};
  }

  /// Queues those of the packets whose sources are in this region.
  void offer(std::span<const Packet> offered) {
    for (; offered.size() > kMostLaunched; offered = offered.subspan(kMostLaunched)) {
      offer_some(offered.first(kMostLaunched));
      enter_launched();
    }
    offer_some(offered);
  }

  /// Starts new runs at these slots of terminals.
  HWY_NOINLINE void take_backlogs(std::span<const std::uint32_t> terminals) {
    const auto runs = sources_.view();
    for (const std::uint32_t terminal : terminals) {
      const std::size_t source = terminal - sources_.first_slot();
      Handle handle = backlog().front(source);
      while (handle != 0 && runs.takes(source, records_[handle].flits)) {
        if (launched_ == kMostLaunched) enter_launched();
        batch_.launch(launched_++, handle, runs.join(source), records_[handle].destination);
        handle = backlog().pop(source);
      }
      runs.set_backlog(source, handle != 0);
    }
  }

  /// Moves the heads that were granted at these slots to their next queues, with their next routes,
  /// and with them the heads that sources have launched.
  void hand_over(std::span<const std::uint32_t> slots, std::size_t vcs, bool ports_in_lanes) {
    if (ports_in_lanes && plain_ && map_.router_blocks() == 1 && !awake_.watches())
      leave_for_sinks(std::exchange(slots, {}), vcs);
    do {
      const auto some = slots.first(std::min(slots.size(), kMostGranted));
      slots = slots.subspan(some.size());
      const std::size_t first = std::exchange(launched_, 0);
      const std::size_t end = first + some.size();
      find_queues(some, first, vcs, ports_in_lanes);
      if (outgrows_cache_) prefetch(first, end);
      if (multicast_) {
        replicate(first, end);
      } else {
        plain_ ? leave<true>(some, first) : leave<false>(some, first);
      }
      enter(first, end);
    } while (!slots.empty());
  }

  /// Reports the packets whose tails reached these slots of terminals.
  void retire(std::span<const std::uint32_t> terminals, std::size_t vcs,
              std::vector<Delivery>& delivered) {
    constexpr std::uint32_t kTerminalLinks = 2;
    const std::size_t first_queue = map_.router_slots() * vcs;
    const LinkedQueues<Record> sinks{view_.ends + first_queue, view_.nodes};
    Lane* const shown_flits = &view_.heads.at(first_queue, HeadField::flits);
    const Packet* const packets = packets_.data();
    const auto empty_slots =
        static_cast<std::uint32_t>(sources_.first_slot() - sources_.first_terminal());
    const Lane* const vc_of = bids_.vc + map_.router_slots();
    Handle* free = &free_[free_count_];
    free_count_ += terminals.size();
    for (const std::uint32_t terminal : terminals) {
      const std::size_t queue =
          vcs == 1 ? terminal : queue_at<Lanes>(terminal, vc_number(vc_of[terminal]), vcs);
      const Handle handle = *free++ = sinks.front(queue);
      shown_flits[queue] = sinks.nodes[sinks.pop(queue)].flits;
      delivered.emplace_back(packets[handle], Node{terminal - empty_slots},
                             sinks.nodes[handle].links - kTerminalLinks);
    }
  }

  // A head takes two cycles or more to the next router, so another region can learn of it a cycle
  // late. Outboxes take turns, so that one is read while the other fills.

  /// Call it for every region between cycles. Returns whether heads are on their way to others.
  bool turn_outboxes() {
    std::swap(outboxes_[0], outboxes_[1]);
    for (auto& box : outboxes_[0]) {
      box.migrants.clear();
      box.extras.clear();
    }
    return std::exchange(sent_heads_, false);
  }

  /// Takes the heads that another region sent here in the last cycle.
  HWY_NOINLINE void receive_from(const HeadQueues& other) {
    const Outbox& box = other.outboxes_[1][region_];
    const Extra* extra = box.extras.data();
    prefetch_lines(box.migrants.data(), box.migrants.size());
    for (const Migrant& migrant : box.migrants) {
      const Handle handle = add(migrant.packet, migrant.record);
      if (!plain_) extras_[handle] = *extra++;
      const std::size_t shown = view_.join(migrant.queue, handle);
      plain_ ? show<true>(view_, shown, handle) : show<false>(view_, shown, handle);
      if (awake_.watches()) awake_.wake_for(migrant.queue);
    }
  }

 private:
  static constexpr std::uint32_t kOtherRegion = RouterLaneMap::Exit::kOtherRegion;
  // Of the heads in a batch, those from terminals and those from routers.
  static constexpr std::size_t kMostLaunched = 256;
  static constexpr std::size_t kMostGranted = 768;

  // Record 0 stands for no packet, and has no flits.
  struct Record {
    Handle next = 0;
    Address destination = 0;
    std::uint32_t links = 0;
    Lane port = 0;
    Lane vcs = 0;
    Lane flits = 0;

    void set_hop(Hop hop) {
      port = static_cast<Lane>(raw(hop.port));
      vcs = static_cast<Lane>(hop.vcs);
    }
  };
  // What only some fabrics need.
  struct Extra {
    Address via = 0;
    std::uint32_t second = 0;
    std::uint32_t escape = 0;
    BranchTable::Copy copy{};
  };
  struct Migrant {
    Packet packet;
    Record record;
    std::uint32_t queue;
  };
  struct alignas(64) Outbox {
    std::vector<Migrant> migrants;
    std::vector<Extra> extras;
  };

  struct View : LinkedQueues<Record> {
    HeadPlanes<Lane> heads;
    std::size_t spare;

    /// Returns where to show the head. The spare place for one that is not first saves a branch.
    std::size_t join(std::size_t queue, Handle handle) const {
      return spare ^ ((queue ^ spare) & this->push(queue, handle));
    }
  };

  // An entry for each head that moves. With a fixed size, one register reaches all the arrays.
  struct Batch {
    using Words = std::array<std::uint32_t, kMostLaunched + kMostGranted + RouteBatch::kPadding>;

    alignas(64) Words moving;  ///< its queue, and once out of that its handle
    Words targets;
    Words routers;
    Words destinations;
    Words vias;
    Words arrivals;
    Words first;
    Words second;
    Words escape;

    void launch(std::size_t place, Handle handle, RouterLaneMap::Exit entry, Address destination) {
      moving[place] = handle;
      targets[place] = entry.queue;
      routers[place] = entry.router;
      destinations[place] = destination;
    }

    HeadBatch heads(std::size_t count) {
      return {
          {count, routers.data(), destinations.data(), first.data(), second.data(), escape.data()},
          vias.data(),
          arrivals.data()};
    }
  };

  LinkedQueues<Record> backlog() { return {sources_.backlogs(), view_.nodes}; }

  void offer_some(std::span<const Packet> offered) {
    if (HWY_UNLIKELY(offered.size() > free_count_)) grow(offered.size());
    const auto runs = sources_.view();
    Record* const records = view_.nodes;
    Packet* const packets = packets_.data();
    const Handle* free = &free_[free_count_];
    const Address* const addresses = navigator_.addresses();
    const std::size_t first_terminal = sources_.first_terminal();
    const std::size_t terminals = sources_.size();
    const bool has_more_to_do = !plain_ || awake_.watches();
    std::size_t launched = 0;
    for (const Packet& packet : offered) {
      const std::size_t source = raw(packet.source) - first_terminal;
      if (source >= terminals) continue;
      const Handle handle = *--free;
      const Address destination = addresses[raw(packet.destination)];
      const auto flits = static_cast<Lane>(packet.flits);
      packets[handle] = packet;
      Record& record = records[handle];
      record.destination = destination;
      record.links = 0;
      record.flits = flits;
      if (HWY_LIKELY(runs.takes(source, flits))) {
        batch_.launch(launched++, handle, runs.join(source), destination);
      } else {
        backlog().push(source, handle);
        sources_.view().set_backlog(source, true);
      }
      if (HWY_UNLIKELY(has_more_to_do)) finish_offer(handle);
    }
    launched_ = launched;
    free_count_ = free - free_.data();
  }

  HWY_NOINLINE void enter_launched() {
    const std::size_t count = std::exchange(launched_, 0);
    if (outgrows_cache_) prefetch(count, count);
    enter(count, count);
  }

  // The queue that a granted head leaves, and where it goes.
  struct Move {
    Move(const BidPlanes<Lane>& bid, const RouterLaneMap::Exit* exits, std::size_t slot,
         std::size_t vcs, bool ports_in_lanes) {
      const auto ports_on = static_cast<std::make_signed_t<Lane>>(bid.port[slot]);
      const RouterLaneMap::Exit& exit =
          exits[ports_in_lanes ? slot + bid.port[slot] - bid.input[slot] : slot + ports_on * Lanes];
      queue = vcs == 1 ? slot : queue_at<Lanes>(slot, bid.queue[slot], vcs);
      target = exit.queue + (vcs == 1 ? 0 : vc_number(bid.vc[slot]) * Lanes);
      router = exit.router;
    }

    std::uint32_t queue;
    std::uint32_t target;
    Address router;
  };

  void find_queues(std::span<const std::uint32_t> slots, std::size_t first, std::size_t vcs,
                   bool ports_in_lanes) {
    const BidPlanes<Lane> bid = bids_;
    const RouterLaneMap::Exit* const exits = map_.exits();
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const Move move(bid, exits, slots[i], vcs, ports_in_lanes);
      batch_.moving[first + i] = move.queue;
      batch_.targets[first + i] = move.target;
      batch_.routers[first + i] = move.router;
    }
  }

  // From a network's only router every head goes to a sink, and so needs no route and no batch.
  void leave_for_sinks(std::span<const std::uint32_t> slots, std::size_t vcs) {
    const View view = view_;
    const BidPlanes<Lane> bid = bids_;
    const RouterLaneMap::Exit* const exits = map_.exits();
    Lane* const shown_flits = &view.heads.at(0, HeadField::flits);
    for (const std::size_t slot : slots) {
      const Move move(bid, exits, slot, vcs, true);
      const Handle handle = view.front(move.queue);
      const Lane flits = view.nodes[handle].flits;
      show<true>(view, move.queue, view.pop(move.queue));
      ++view.nodes[handle].links;
      shown_flits[view.join(move.target, handle)] = flits;
    }
  }

  // Each pass waits for all its misses at once. Out of line, GCC would drop it as having no effect.
  HWY_INLINE void prefetch(std::size_t first, std::size_t end) const {
    const std::span queues(batch_.moving.data() + first, end - first);
    for (const std::uint32_t queue : queues) __builtin_prefetch(&view_.ends[queue]);
    for (const std::uint32_t queue : queues) __builtin_prefetch(&view_.nodes[view_.front(queue)]);
    for (const std::uint32_t target : std::span(batch_.targets.data(), end)) {
      if (target >= kOtherRegion) continue;
      __builtin_prefetch(&view_.ends[target]);
      for (const HeadField field : {HeadField::port, HeadField::vcs, HeadField::flits})
        __builtin_prefetch(&view_.heads.at(target, field));
    }
  }

  template <bool Plain>
  void leave(std::span<const std::uint32_t> slots, std::size_t first) {
    const View view = view_;
    std::uint32_t* const moving = batch_.moving.data() + first;
    Address* const destinations = batch_.destinations.data() + first;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const std::size_t queue = moving[i];
      const Handle handle = view.front(queue);
      const Handle behind = view.pop(queue);
      moving[i] = handle;
      destinations[i] = view.nodes[handle].destination;
      show<Plain>(view, queue, behind);
      if (!Plain) batch_.arrivals[first + i] = vc_number(bids_.vc[slots[i]]);
    }
  }

  // The batch holds the heads from terminals, and then those from routers.
  void enter(std::size_t from_terminals, std::size_t count) {
    if (multicast_) {
      enter_as_copies(count);
    } else {
      plain_ ? enter<true>(from_terminals, count) : enter<false>(from_terminals, count);
    }
    if (!awake_.watches()) return;
    for (const std::uint32_t target : std::span(batch_.targets.data(), count)) {
      if (target < kOtherRegion) awake_.wake_for(target);
    }
  }

  template <bool Plain>
  void enter(std::size_t from_terminals, std::size_t count) {
    const HeadBatch batch = batch_.heads(count);
    const std::uint32_t* const moving = batch_.moving.data();
    if (!Plain) {
      std::fill_n(batch_.arrivals.data(), from_terminals, kFromTerminal);
      for (std::size_t i = 0; i < count; ++i) batch_.vias[i] = extras_[moving[i]].via;
    }
    Plain ? navigator_.routing().route(batch) : navigator_.route(batch);

    const View view = view_;
    const std::uint32_t* const hops = batch.first;
    const std::uint32_t* const targets = batch_.targets.data();
    for (std::size_t i = 0; i < count; ++i) {
      const Handle handle = moving[i];
      const std::uint32_t target = targets[i];
      Record& record = view.nodes[handle];
      record.set_hop(Hop::unpack(hops[i]));
      ++record.links;
      if (!Plain)
        std::tie(extras_[handle].second, extras_[handle].escape) =
            std::tie(batch.second[i], batch.escape[i]);
      if (HWY_LIKELY(target < kOtherRegion)) show<Plain>(view, view.join(target, handle), handle);
    }
    if (map_.regions() > 1) emigrate(count);
  }

  HWY_NOINLINE void emigrate(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      if (batch_.targets[i] < kOtherRegion) continue;
      const std::uint32_t queue = batch_.targets[i] - kOtherRegion;
      const Handle handle = free_[free_count_++] = batch_.moving[i];
      Outbox& box = outboxes_[0][map_.region_of(map_.block_of_queue(queue))];
      box.migrants.push_back({packets_[handle], records_[handle], queue});
      if (!plain_) box.extras.push_back(extras_[handle]);
      sent_heads_ = true;
    }
  }

  // A copy that is not the last gets a handle of its own, and the rest stays at the front. A fabric
  // with multicast is small, and has one region.
  HWY_NOINLINE void replicate(std::size_t first, std::size_t end) {
    for (std::uint32_t& moving : std::span(batch_.moving.data() + first, end - first)) {
      const std::size_t queue = moving;
      const Handle front = moving = view_.front(queue);
      if (extras_[front].copy.more_follow) {
        moving = add(packets_[front], records_[front]);
        sets_[moving] = sets_[front] & extras_[front].copy.branch->destinations;
        sets_[front] ^= sets_[moving];
        plan_copy(front, queue);
      }
      show<false>(view_, queue, moving == front ? view_.pop(queue) : front);
    }
  }

  HWY_NOINLINE void enter_as_copies(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const Handle handle = batch_.moving[i];
      const std::size_t target = batch_.targets[i];
      ++records_[handle].links;
      if (target < map_.router_slots() * fabric_.vcs()) plan_copy(handle, target);
      show<false>(view_, view_.join(target, handle), handle);
    }
  }

  void plan_copy(Handle handle, std::size_t queue) {
    extras_[handle].copy =
        fabric_.branches().first_copy(map_.router_of_queue(queue), sets_[handle]);
    records_[handle].set_hop(extras_[handle].copy.branch->hop);
  }

  template <bool Plain>
  void show(const View& view, std::size_t queue, Handle handle) const {
    const Record& record = view.nodes[handle];
    view.heads.show(queue, {Port{record.port}, record.vcs}, record.flits);
    if (Plain) return;
    const Extra& extra = extras_[handle];
    view.heads.show_choices(queue, Hop::unpack(extra.second), Hop::unpack(extra.escape));
    view.heads.at(queue, HeadField::more_copies) = extra.copy.more_follow ? 1 : 0;
  }

  HWY_NOINLINE void finish_offer(Handle handle) {
    const Packet& packet = packets_[handle];
    if (!plain_) extras_[handle] = {navigator_.header(packet.destination, packet.via).via};
    if (multicast_) sets_[handle] = packet.destinations();
    if (awake_.watches())
      awake_.wake(map_.place_of(fabric_.wiring(), fabric_.wiring().endpoint(packet.source)).block);
  }

  Handle add(Packet packet, Record record) {
    if (free_count_ == 0) grow(1);
    const Handle handle = free_[--free_count_];
    packets_[handle] = packet;
    records_[handle] = record;
    return handle;
  }

  HWY_NOINLINE void grow(std::size_t more) {
    const std::size_t before = std::max<std::size_t>(records_.size(), 1);
    const std::size_t size = before + std::max(more, before / 2);
    records_.resize(size);
    packets_.resize(size);
    free_.resize(size);
    if (!plain_) extras_.resize(size);
    if (multicast_) sets_.resize(size);
    for (std::size_t handle = size; handle-- > before;) free_[free_count_++] = handle;
    view_.nodes = records_.data();
  }

  static std::uint32_t vc_number(Lane one_hot) {
    return static_cast<std::uint32_t>(__builtin_ctz(one_hot));
  }

  const Fabric& fabric_;
  const Navigator& navigator_;
  const RouterLaneMap& map_;
  std::size_t region_;
  bool multicast_;
  bool plain_;
  bool outgrows_cache_;
  BidPlanes<Lane> bids_;
  SourceRuns<Lane, Lanes> sources_;
  View view_;
  // By handle.
  std::vector<Record> records_;
  std::vector<Packet> packets_;
  std::vector<Extra> extras_;
  std::vector<NodeSet> sets_;
  std::vector<Handle> free_;  // a stack
  std::size_t free_count_ = 0;
  Batch batch_{};
  std::size_t launched_ = 0;  // heads at the start of the batch
  AwakeBlocks awake_;
  std::array<std::vector<Outbox>, 2> outboxes_;  // for each region
  bool sent_heads_ = false;
};

}  // namespace weft::detail
