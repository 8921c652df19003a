#pragma once

#include <hwy/base.h>

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>
#include <weft/base/bits.hpp>
#include <weft/hardware/router_layout.hpp>
#include <weft/sim/awake_blocks.hpp>
#include <weft/sim/backend.hpp>
#include <weft/sim/packet_queues.hpp>
#include <weft/sim/plane_array.hpp>
#include <weft/sim/router_lane_map.hpp>

namespace weft {

/// For each slot, the flit that it last bid with.
template <typename Lane>
struct BidPlanes {
  Lane* queue;  ///< the number of the input VC
  Lane* port;   ///< the output, less the input
  Lane* vc;     ///< the output VC, one-hot
};

/// What the regions of a network share. Each touches only the queues and the slots of its blocks.
template <typename Lane>
class QueuePlanes {
 public:
  /// Each region has this many spare queues after the real ones, so that no two share a cache line.
  static constexpr std::size_t kSpares = 64;

  QueuePlanes(const Fabric& fabric, const RouterLaneMap& map)
      : plain(!fabric.hardware().multicast && !fabric.navigator().adaptive() &&
              !fabric.navigator().has_context()),
        first_spare(map.slots() * fabric.vcs()),
        lists(first_spare),
        slots_(map.slots()),
        queues_(first_spare + map.regions() * kSpares),
        heads_(queues_ * (plain ? kPlainHeadFields : kHeadFields)),
        bids_(3 * slots_) {}

  HeadPlanes<Lane> heads() const { return {heads_.data(), queues_}; }
  BidPlanes<Lane> bids() const {
    return {bids_.data(), bids_.data() + slots_, bids_.data() + 2 * slots_};
  }

  const bool plain;  ///< whether a head needs only its destination, and gets only one hop
  const std::size_t first_spare;
  const PacketQueues lists;

 private:
  std::size_t slots_;
  std::size_t queues_;
  PlaneArray<Lane> heads_;
  PlaneArray<Lane> bids_;
};

/// The scalar half of a region of the fast router network. Vector code only counts flits; this
/// follows the head of each packet from queue to queue, once a hop, and shows each queue's first
/// head to the lanes. `Target` keeps the copies for different instruction sets apart.
template <typename Lane, std::size_t Lanes, std::int64_t Target>
class HeadQueues {
 public:
  /// `most_heads` are handed over at once.
  HeadQueues(const Fabric& fabric, const RouterLaneMap& map, const QueuePlanes<Lane>& planes,
             std::size_t region, std::size_t most_heads)
      : fabric_(fabric),
        navigator_(fabric.navigator()),
        map_(map),
        region_(region),
        vcs_(fabric.vcs()),
        multicast_(fabric.hardware().multicast),
        plain_(planes.plain),
        spare_(planes.first_spare + region * QueuePlanes<Lane>::kSpares),
        heads_(planes.heads()),
        bids_(planes.bids()),
        queues_(planes.lists),
        batch_(round_up(most_heads, RouteBatch::kPadding), plain_),
        awake_(map, region) {
    for (auto& boxes : outboxes_) boxes.resize(map.regions());
    make_room(1);
  }

  AwakeBlocks& awake() { return awake_; }
  std::size_t packets() const { return packets_.size(); }

  void offer(const Packet& packet, std::size_t vcs) {
    const Handle handle = add(packet);
    const Header header = navigator_.header(packet.destination, packet.via);
    records_[handle] = {header.destination, 0, 0, packet.flits};
    if (!plain_) extras_[handle] = {header.via};
    if (multicast_) sets_[handle] = packet.destinations();
    const std::size_t source = raw(packet.source);
    const std::size_t queue = map_.source_row(source / Lanes) * vcs * Lanes + source % Lanes;
    heads_.at(shown_at(queue, queues_.view(packets_).push(queue, handle)), HeadField::flits) =
        static_cast<Lane>(packet.flits);
    if (awake_.watches()) awake_.wake_for(queue);
  }

  /// Moves the heads that were granted at these slots to their next queues, with their next routes.
  /// The slots of two ports in a row are `port_stride` apart.
  void hand_over(std::span<const std::uint32_t> slots, std::size_t vcs, std::size_t port_stride) {
    multicast_ ? replicate(slots, port_stride)
    : plain_   ? forward<true>(slots, vcs, port_stride)
               : forward<false>(slots, vcs, port_stride);
  }

  // A head takes two cycles or more to the next router, so another region can learn of it a cycle
  // late. Outboxes take turns, so that one is read while the other fills.

  /// Call it for every region between cycles. Returns whether heads are on their way to others.
  bool turn_outboxes() {
    std::swap(outboxes_[0], outboxes_[1]);
    for (auto& box : outboxes_[0]) box.clear();
    return std::exchange(sent_heads_, false);
  }

  /// Takes the heads that another region sent here in the last cycle.
  HWY_NOINLINE void receive_from(const HeadQueues& other) {
    for (const Migrant& migrant : other.outboxes_[1][region_]) {
      const Handle handle = add(migrant.packet);
      records_[handle] = migrant.record;
      if (!plain_) extras_[handle] = migrant.extra;
      enqueue(migrant.queue, handle);
    }
  }

  /// Reports the packets whose tails reached the sinks at these slots.
  void retire(std::span<const std::uint32_t> slots, std::size_t vcs,
              std::vector<Delivery>& delivered) {
    constexpr std::uint32_t kTerminalLinks = 2;
    const PacketQueues::View queues = queues_.view(packets_);
    const std::size_t first_row = map_.source_row(0);
    for (const std::size_t slot : slots) {
      const std::size_t queue = queue_at(slot, vc_number(bids_.vc[slot]), vcs);
      const Handle handle = queues.front(queue);
      delivered.emplace_back(
          packets_[handle],
          static_cast<Node>((slot / Lanes - first_row) / 2 * Lanes + slot % Lanes),
          records_[handle].links - kTerminalLinks);
      heads_.at(queue, HeadField::flits) = static_cast<Lane>(records_[queues.pop(queue)].flits);
      packets_.release(handle);
    }
  }

  static std::size_t queue_at(std::size_t slot, std::size_t vc, std::size_t vcs) {
    return (slot / Lanes * vcs + vc) * Lanes + slot % Lanes;
  }

 private:
  // Record 0 stands for no packet, and has no flits.
  struct Record {
    Address destination = 0;
    std::uint32_t hop = 0;
    std::uint32_t links = 0;
    std::uint32_t flits = 0;
  };
  // What only some fabrics need.
  struct Extra {
    Address via = 0;
    std::uint32_t second = 0;
    std::uint32_t escape = 0;
    BranchTable::Copy copy{};
  };
  struct Batch {
    Batch(std::size_t size, bool plain) : stride(size), words((plain ? 5 : 9) * size) {}
    std::uint32_t* array(std::size_t index) const { return words.data() + index * stride; }
    std::size_t stride;
    PlaneArray<std::uint32_t> words;
  };

  struct Migrant {
    Packet packet;
    Record record;
    Extra extra;
    std::uint32_t queue;
  };

  Handle add(const Packet& packet) {
    const Handle handle = packets_.add(packet, 1);
    if (handle >= records_.size()) make_room(handle);
    return handle;
  }

  void enqueue(std::size_t queue, Handle handle) {
    const std::size_t shown = shown_at(queue, queues_.view(packets_).push(queue, handle));
    plain_ ? show<true>(heads_, shown, records_.data(), handle)
           : show<false>(heads_, shown, records_.data(), handle);
    if (awake_.watches()) awake_.wake_for(queue);
  }

  HWY_NOINLINE void emigrate(std::uint32_t queue, Handle handle) {
    outboxes_[0][map_.region_of(map_.block_of_queue(queue))].push_back(
        {packets_[handle], records_[handle], plain_ ? Extra() : extras_[handle], queue});
    packets_.release(handle);
    sent_heads_ = true;
  }

  template <bool Plain>
  void forward(std::span<const std::uint32_t> slots, std::size_t vcs, std::size_t port_stride) {
    constexpr std::uint32_t kOtherRegion = RouterLaneMap::Exit::kOtherRegion;
    const PacketQueues::View queues = queues_.view(packets_);
    const HeadPlanes<Lane> head = heads_;
    const BidPlanes<Lane> bid = bids_;
    const RouterLaneMap::Exit* const exits = map_.exits();
    const std::size_t first_source = map_.source_row(0) * Lanes;
    Record* const records = records_.data();
    Handle* const handles = batch_.array(0);
    std::uint32_t* const targets = batch_.array(1);
    Address* const routers = batch_.array(2);
    Address* const destinations = batch_.array(3);
    std::uint32_t* const hops = batch_.array(4);
    const auto extra_array = [&](std::size_t index) {
      return Plain ? nullptr : batch_.array(5 + index);
    };
    const HeadBatch batch{
        {slots.size(), routers, destinations, hops, extra_array(0), extra_array(1)},
        extra_array(2),
        extra_array(3)};

    for (std::size_t i = 0; i < slots.size(); ++i) {
      const std::size_t slot = slots[i];
      const std::size_t queue = queue_at(slot, bid.queue[slot], vcs);
      const RouterLaneMap::Exit exit = exits[exit_slot(slot, bid, port_stride)];
      const Handle handle = handles[i] = queues.front(queue);
      targets[i] = static_cast<std::uint32_t>(exit.queue + vc_number(bid.vc[slot]) * Lanes);
      routers[i] = exit.router;
      destinations[i] = records[handle].destination;
      if (!Plain) extra_array(2)[i] = extras_[handle].via;
      if (!Plain)
        extra_array(3)[i] = slot >= first_source ? kFromTerminal : vc_number(bid.vc[slot]);
      show<Plain>(head, queue, records, queues.pop(queue));
    }
    Plain ? navigator_.routing().route(batch) : navigator_.route(batch);
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const Handle handle = handles[i];
      const std::size_t target = targets[i];
      records[handle].hop = hops[i];
      ++records[handle].links;
      if (!Plain)
        std::tie(extras_[handle].second, extras_[handle].escape) =
            std::tie(batch.second[i], batch.escape[i]);
      if (HWY_UNLIKELY(target >= kOtherRegion)) {
        emigrate(target - kOtherRegion, handle);
      } else {
        show<Plain>(head, shown_at(target, queues.push(target, handle)), records, handle);
      }
    }
    if (!awake_.watches()) return;
    for (const std::uint32_t target : std::span(targets, slots.size())) {
      if (target < kOtherRegion) awake_.wake_for(target);
    }
  }

  // A copy that is not the last gets a handle of its own, and the rest stays at the front. A fabric
  // with multicast is small, and has one region.
  HWY_NOINLINE void replicate(std::span<const std::uint32_t> slots, std::size_t port_stride) {
    const BidPlanes<Lane> bid = bids_;
    for (const std::size_t slot : slots) {
      const std::size_t queue = queue_at(slot, bid.queue[slot], vcs_);
      const Handle front = queues_.view(packets_).front(queue);
      Handle moving = front;
      if (extras_[front].copy.more_follow) {
        moving = add(Packet(packets_[front]));
        records_[moving] = records_[front];
        sets_[moving] = sets_[front] & extras_[front].copy.branch->destinations;
        sets_[front] ^= sets_[moving];
        plan_copy(front, queue);
      }
      show<false>(heads_, queue, records_.data(),
                  moving == front ? queues_.view(packets_).pop(queue) : front);

      const std::size_t target =
          map_.exits()[exit_slot(slot, bid, port_stride)].queue + vc_number(bid.vc[slot]) * Lanes;
      ++records_[moving].links;
      if (target < map_.source_row(0) * vcs_ * Lanes) plan_copy(moving, target);
      enqueue(target, moving);
    }
  }

  void plan_copy(Handle handle, std::size_t queue) {
    extras_[handle].copy =
        fabric_.branches().first_copy(map_.router_of_queue(queue), sets_[handle]);
    records_[handle].hop = extras_[handle].copy.branch->hop.packed();
  }

  template <bool Plain>
  void show(HeadPlanes<Lane> head, std::size_t queue, const Record* records, Handle handle) const {
    head.show(queue, Hop::unpack(records[handle].hop), static_cast<Lane>(records[handle].flits));
    if (Plain) return;
    const Extra& extra = extras_[handle];
    head.show_choices(queue, Hop::unpack(extra.second), Hop::unpack(extra.escape));
    head.at(queue, HeadField::more_copies) = extra.copy.more_follow ? 1 : 0;
  }

  // A head that is not first in its queue is shown past the last queue, which saves a branch.
  std::size_t shown_at(std::size_t queue, Handle was_empty) const {
    return spare_ ^ ((queue ^ spare_) & was_empty);
  }

  static std::size_t exit_slot(std::size_t slot, BidPlanes<Lane> bid, std::size_t port_stride) {
    constexpr std::size_t kSign = std::size_t{1} << (8 * sizeof(Lane) - 1);
    return slot + ((bid.port[slot] ^ kSign) - kSign) * port_stride;
  }

  static std::uint32_t vc_number(Lane one_hot) {
    return static_cast<std::uint32_t>(__builtin_ctz(one_hot));
  }

  HWY_NOINLINE void make_room(Handle handle) {
    records_.resize(2 * std::size_t{handle});
    if (!plain_) extras_.resize(records_.size());
    if (multicast_) sets_.resize(records_.size());
  }

  const Fabric& fabric_;
  const Navigator& navigator_;
  const RouterLaneMap& map_;
  std::size_t region_;
  std::size_t vcs_;
  bool multicast_;
  bool plain_;
  std::uint32_t spare_;
  HeadPlanes<Lane> heads_;
  BidPlanes<Lane> bids_;
  PacketTable packets_;
  std::vector<Record> records_;
  std::vector<Extra> extras_;
  std::vector<NodeSet> sets_;
  PacketQueues queues_;
  Batch batch_;
  AwakeBlocks awake_;
  std::array<std::vector<std::vector<Migrant>>, 2> outboxes_;  // for each region
  bool sent_heads_ = false;
};

}  // namespace weft
