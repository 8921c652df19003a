#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>
#include <weft/sim/backend.hpp>

#include "fabric/router_fabric.hpp"
#include "sim/fast/awake_blocks.hpp"
#include "sim/fast/head_outboxes.hpp"
#include "sim/fast/moving_heads.hpp"
#include "sim/fast/source_runs.hpp"

namespace weft::detail {

/// The scalar half of a region of the fast router network. Vector code only counts flits; this
/// follows the head of each packet from queue to queue, once a hop, and *shows* each queue's first
/// head to the lanes by writing its route and length to the head planes. A head is *launched* when
/// it joins its source's run, and a *sink* is a terminal's queue of arriving packets. `Target`
/// keeps the copies for different instruction sets apart.
///
/// The loops are short and copy what they use into locals, since a byte store could change any
/// member as far as the compiler knows.
template <typename Lane, std::size_t Lanes, std::int64_t Target>
class HeadQueues {
 public:
  HeadQueues(const RouterFabric& fabric, const RouterLaneMap& map, const QueuePlanes<Lane>& planes,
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
        store_(planes, region, multicast_),
        awake_(map, region),
        outboxes_(map.regions()) {}

  AwakeBlocks& awake() { return awake_; }
  const HeadStore<Lane>& store() const { return store_; }
  HeadOutboxes<Lane>& outboxes() { return outboxes_; }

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

  /// Starts new runs from the backlogs of the terminals in these slots.
  HWY_NOINLINE void take_backlogs(std::span<const std::uint32_t> terminals) {
    const auto runs = sources_.view();
    for (const std::uint32_t terminal : terminals) {
      const std::size_t source = terminal - sources_.first_slot();
      Handle handle = backlog().front(source);
      while (handle != 0 && runs.takes(source, store_.record(handle).flits)) {
        if (launched_ == kMostLaunched) enter_launched();
        batch_.launch(launched_++, handle, runs.join(source), store_.record(handle).destination);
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
    const LinkedQueues<Record> sinks{store_.view().ends + first_queue, store_.view().nodes};
    Lane* const shown_flits = &store_.view().heads.at(first_queue, HeadField::flits);
    const Packet* const packets = store_.packets();
    const auto empty_slots =
        static_cast<std::uint32_t>(sources_.first_slot() - sources_.first_terminal());
    const Lane* const vc_of = bids_.vc + map_.router_slots();
    Handle* free = store_.release(terminals.size());
    for (const std::uint32_t terminal : terminals) {
      const std::size_t queue =
          vcs == 1 ? terminal : queue_at<Lanes>(terminal, vc_number(vc_of[terminal]), vcs);
      const Handle handle = *free++ = sinks.front(queue);
      shown_flits[queue] = sinks.nodes[sinks.pop(queue)].flits;
      delivered.emplace_back(packets[handle], Node{terminal - empty_slots},
                             sinks.nodes[handle].links - kTerminalLinks);
    }
  }

  /// Takes the heads that another region sent here in the last cycle.
  HWY_NOINLINE void receive_from(const HeadQueues& other) {
    const auto& box = other.outboxes_.sent_to(region_);
    const HeadExtra* extra = box.extras.data();
    prefetch_lines(box.migrants.data(), box.migrants.size());
    for (const auto& migrant : box.migrants) {
      const Handle handle = store_.add(migrant.packet, migrant.record);
      if (!plain_) store_.extra(handle) = *extra++;
      const std::size_t shown = store_.view().join(migrant.queue, handle);
      plain_ ? store_.template show<true>(store_.view(), shown, handle)
             : store_.template show<false>(store_.view(), shown, handle);
      if (awake_.watches()) awake_.wake_for(migrant.queue);
    }
  }

 private:
  static constexpr std::uint32_t kOtherRegion = RouterLaneMap::Exit::kOtherRegion;
  static constexpr std::size_t kMostLaunched = MovingHeads::kMostLaunched;
  static constexpr std::size_t kMostGranted = MovingHeads::kMostGranted;

  using Store = HeadStore<Lane>;
  using Record = HeadRecord<Lane>;
  using View = typename Store::View;

  LinkedQueues<Record> backlog() { return {sources_.backlogs(), store_.view().nodes}; }

  void offer_some(std::span<const Packet> offered) {
    const Handle* free = store_.spare_handles(offered.size());
    const auto runs = sources_.view();
    Record* const records = store_.view().nodes;
    Packet* const packets = store_.packets();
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
    store_.take_handles_from(free);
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
    const View view = store_.view();
    const BidPlanes<Lane> bid = bids_;
    const RouterLaneMap::Exit* const exits = map_.exits();
    Lane* const shown_flits = &view.heads.at(0, HeadField::flits);
    for (const std::size_t slot : slots) {
      const Move move(bid, exits, slot, vcs, true);
      const Handle handle = view.front(move.queue);
      const Lane flits = view.nodes[handle].flits;
      store_.template show<true>(view, move.queue, view.pop(move.queue));
      ++view.nodes[handle].links;
      shown_flits[view.join(move.target, handle)] = flits;
    }
  }

  // Each loop asks for what the next one reads, so that cache misses overlap. Out of line, GCC
  // would drop the function as having no effect.
  HWY_INLINE void prefetch(std::size_t first, std::size_t end) const {
    const std::span queues(batch_.moving.data() + first, end - first);
    for (const std::uint32_t queue : queues) __builtin_prefetch(&store_.view().ends[queue]);
    for (const std::uint32_t queue : queues)
      __builtin_prefetch(&store_.view().nodes[store_.view().front(queue)]);
    for (const std::uint32_t target : std::span(batch_.targets.data(), end)) {
      if (target >= kOtherRegion) continue;
      __builtin_prefetch(&store_.view().ends[target]);
      for (const HeadField field : {HeadField::port, HeadField::vcs, HeadField::flits})
        __builtin_prefetch(&store_.view().heads.at(target, field));
    }
  }

  // Takes the granted heads out of their queues, and shows those behind them.
  template <bool Plain>
  void leave(std::span<const std::uint32_t> slots, std::size_t first) {
    const View view = store_.view();
    std::uint32_t* const moving = batch_.moving.data() + first;
    Address* const destinations = batch_.destinations.data() + first;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const std::size_t queue = moving[i];
      const Handle handle = view.front(queue);
      const Handle behind = view.pop(queue);
      moving[i] = handle;
      destinations[i] = view.nodes[handle].destination;
      store_.template show<Plain>(view, queue, behind);
      if (!Plain) batch_.arrivals[first + i] = vc_number(bids_.vc[slots[i]]);
    }
  }

  // Routes the heads of the batch, and puts them in their next queues. Those from terminals come
  // first.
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
      for (std::size_t i = 0; i < count; ++i) batch_.vias[i] = store_.extra(moving[i]).via;
    }
    Plain ? navigator_.routing().route(batch) : navigator_.route(batch);

    const View view = store_.view();
    const std::uint32_t* const hops = batch.first;
    const std::uint32_t* const targets = batch_.targets.data();
    for (std::size_t i = 0; i < count; ++i) {
      const Handle handle = moving[i];
      const std::uint32_t target = targets[i];
      Record& record = view.nodes[handle];
      record.set_hop(Hop::unpack(hops[i]));
      ++record.links;
      if (!Plain)
        std::tie(store_.extra(handle).second, store_.extra(handle).escape) =
            std::tie(batch.second[i], batch.escape[i]);
      if (HWY_LIKELY(target < kOtherRegion))
        store_.template show<Plain>(view, view.join(target, handle), handle);
    }
    if (map_.regions() > 1) emigrate(count);
  }

  HWY_NOINLINE void emigrate(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      if (batch_.targets[i] < kOtherRegion) continue;
      const std::uint32_t queue = batch_.targets[i] - kOtherRegion;
      const Handle handle = batch_.moving[i];
      auto& box = outboxes_.to(map_.region_of(map_.block_of_queue(queue)));
      box.migrants.push_back({store_.packet(handle), store_.record(handle), queue});
      if (!plain_) box.extras.push_back(store_.extra(handle));
      *store_.release(1) = handle;
    }
  }

  // A copy that is not the last gets a handle of its own, and the rest stays at the front. A fabric
  // with multicast is small, and has one region.
  HWY_NOINLINE void replicate(std::size_t first, std::size_t end) {
    for (std::uint32_t& moving : std::span(batch_.moving.data() + first, end - first)) {
      const std::size_t queue = moving;
      const Handle front = moving = store_.view().front(queue);
      if (store_.extra(front).copy.more_copies) {
        moving = store_.add(store_.packet(front), store_.record(front));
        store_.destinations(moving) =
            store_.destinations(front) & store_.extra(front).copy.branch->destinations;
        store_.destinations(front) ^= store_.destinations(moving);
        plan_copy(front, queue);
      }
      store_.template show<false>(store_.view(), queue,
                                  moving == front ? store_.view().pop(queue) : front);
    }
  }

  HWY_NOINLINE void enter_as_copies(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const Handle handle = batch_.moving[i];
      const std::size_t target = batch_.targets[i];
      ++store_.record(handle).links;
      if (target < map_.router_slots() * fabric_.vcs()) plan_copy(handle, target);
      store_.template show<false>(store_.view(), store_.view().join(target, handle), handle);
    }
  }

  void plan_copy(Handle handle, std::size_t queue) {
    store_.extra(handle).copy =
        fabric_.branches().first_copy(map_.router_of_queue(queue), store_.destinations(handle));
    store_.record(handle).set_hop(store_.extra(handle).copy.branch->hop);
  }

  HWY_NOINLINE void finish_offer(Handle handle) {
    const Packet& packet = store_.packet(handle);
    if (!plain_) store_.extra(handle) = {navigator_.header(packet.destination, packet.via).via};
    if (multicast_) store_.destinations(handle) = packet.destinations();
    if (awake_.watches())
      awake_.wake(map_.place_of(fabric_.wiring(), fabric_.wiring().endpoint(packet.source)).block);
  }

  static std::uint32_t vc_number(Lane one_hot) {
    return static_cast<std::uint32_t>(__builtin_ctz(one_hot));
  }

  RouterFabric fabric_;
  const Navigator& navigator_;
  const RouterLaneMap& map_;
  std::size_t region_;
  bool multicast_;
  bool plain_;
  bool outgrows_cache_;
  BidPlanes<Lane> bids_;
  SourceRuns<Lane, Lanes> sources_;
  Store store_;
  MovingHeads batch_{};
  std::size_t launched_ = 0;  // heads at the start of the batch
  AwakeBlocks awake_;
  HeadOutboxes<Lane> outboxes_;
};

}  // namespace weft::detail
