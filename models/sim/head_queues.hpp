#pragma once

#include <hwy/base.h>

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>
#include <weft/base/bits.hpp>
#include <weft/sim/awake_blocks.hpp>
#include <weft/sim/backend.hpp>
#include <weft/sim/queue_planes.hpp>

namespace weft {

/// The scalar half of a region of the fast router network. Vector code only counts flits; this
/// follows the head of each packet from queue to queue, once a hop, and shows each queue's first
/// head to the lanes. `Target` keeps the copies for different instruction sets apart.
///
/// The loops are short and copy what they use into locals, since a byte store could change any
/// member as far as the compiler knows.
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
        multicast_(fabric.hardware().multicast),
        plain_(planes.plain()),
        outgrows_cache_(map.outgrows_cache()),
        bids_(planes.bids()),
        view_{{planes.ends(), nullptr}, planes.heads(), planes.spare(region)},
        batch_(round_up(most_heads, RouteBatch::kPadding)),
        awake_(map, region) {
    for (auto& boxes : outboxes_) boxes.resize(map.regions());
    for (std::size_t block = map.router_blocks(); block < map.blocks(); ++block) {
      if (map.region_of(block) != region) continue;
      if (terminals_ == 0) first_terminal_ = (block - map.router_blocks()) * Lanes;
      terminals_ += Lanes;
    }
    grow(1);
  }

  AwakeBlocks& awake() { return awake_; }
  const Packet& packet(Handle handle) const { return packets_[handle]; }
  std::size_t packets() const { return records_.size() - 1 - free_count_; }

  /// Queues those of the packets whose sources are in this region.
  void offer(std::span<const Packet> offered, std::size_t vcs) {
    if (HWY_UNLIKELY(offered.size() > free_count_)) grow(offered.size());
    const View view = view_;
    Packet* const packets = packets_.data();
    const Handle* free = &free_[free_count_];
    const Navigator& navigator = navigator_;
    const std::size_t first_queue = map_.source_row(0) * vcs * Lanes;
    const std::size_t first_terminal = first_terminal_;
    const std::size_t terminals = terminals_;
    const bool has_more_to_do = !plain_ || awake_.watches();
    for (const Packet& packet : offered) {
      const std::size_t source = raw(packet.source);
      if (source - first_terminal >= terminals) continue;
      const Handle handle = *--free;
      const auto flits = static_cast<Lane>(packet.flits);
      const std::size_t queue = first_queue + source / Lanes * 2 * vcs * Lanes + source % Lanes;
      packets[handle] = packet;
      view.nodes[handle] = {0,    navigator.header(packet.destination, Node{}).destination, 0, 0, 0,
                            flits};
      view.heads.at(view.join(queue, handle), HeadField::flits) = flits;
      if (HWY_UNLIKELY(has_more_to_do)) finish_offer(queue, handle);
    }
    free_count_ = free - free_.data();
  }

  /// Moves the heads that were granted at these slots to their next queues, with their next routes.
  /// The slots of two ports in a row are `port_stride` apart.
  void hand_over(std::span<const std::uint32_t> slots, std::size_t vcs, std::size_t port_stride) {
    find_queues(slots, vcs, port_stride);
    multicast_ ? replicate(slots.size()) : plain_ ? forward<true>(slots) : forward<false>(slots);
    if (!awake_.watches()) return;
    for (const std::uint32_t target : std::span(batch_.targets(), slots.size())) {
      if (target < kOtherRegion) awake_.wake_for(target);
    }
  }

  /// Reports the packets whose tails reached the sinks at these slots.
  void retire(std::span<const std::uint32_t> slots, std::size_t vcs,
              std::vector<Delivery>& delivered) {
    constexpr std::uint32_t kTerminalLinks = 2;
    const View view = view_;
    const Packet* const packets = packets_.data();
    const Lane* const vc_of = bids_.vc;
    const std::size_t first_row = map_.source_row(0);
    Handle* free = &free_[free_count_];
    free_count_ += slots.size();
    for (const std::size_t slot : slots) {
      const std::size_t queue = queue_at<Lanes>(slot, vc_number(vc_of[slot]), vcs);
      const Handle handle = *free++ = view.front(queue);
      view.heads.at(queue, HeadField::flits) = view.nodes[view.pop(queue)].flits;
      delivered.emplace_back(
          packets[handle], static_cast<Node>((slot / Lanes - first_row) / 2 * Lanes + slot % Lanes),
          view.nodes[handle].links - kTerminalLinks);
    }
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
      const Handle handle = add(migrant.packet, migrant.record);
      if (!plain_) extras_[handle] = migrant.extra;
      const std::size_t shown = view_.join(migrant.queue, handle);
      plain_ ? show<true>(view_, shown, handle) : show<false>(view_, shown, handle);
      if (awake_.watches()) awake_.wake_for(migrant.queue);
    }
  }

 private:
  static constexpr std::uint32_t kOtherRegion = RouterLaneMap::Exit::kOtherRegion;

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
    Extra extra;
    std::uint32_t queue;
  };

  struct View : LinkedQueues<Record> {
    HeadPlanes<Lane> heads;
    std::size_t spare;

    /// Returns where to show the head. The spare place for one that is not first saves a branch.
    std::size_t join(std::size_t queue, Handle handle) const {
      return spare ^ ((queue ^ spare) & this->push(queue, handle));
    }
  };

  // An entry for each head that moves.
  class Batch {
   public:
    explicit Batch(std::size_t size) : size_(size), words_(9 * size) {}
    std::uint32_t* moving() const {
      return array(0);
    }  ///< its queue, and once out of that its handle
    std::uint32_t* targets() const { return array(1); }
    Address* routers() const { return array(2); }
    Address* destinations() const { return array(3); }
    Address* vias() const { return array(4); }
    std::uint32_t* arrivals() const { return array(5); }
    HeadBatch heads(std::size_t count) const {
      return {{count, routers(), destinations(), array(6), array(7), array(8)}, vias(), arrivals()};
    }

   private:
    std::uint32_t* array(std::size_t index) const { return words_.data() + index * size_; }

    std::size_t size_;
    PlaneArray<std::uint32_t> words_;
  };

  void find_queues(std::span<const std::uint32_t> slots, std::size_t vcs, std::size_t port_stride) {
    const BidPlanes<Lane> bid = bids_;
    const RouterLaneMap::Exit* const exits = map_.exits();
    std::uint32_t* const queues = batch_.moving();
    std::uint32_t* const targets = batch_.targets();
    Address* const routers = batch_.routers();
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const std::size_t slot = slots[i];
      const auto ports_on = static_cast<std::make_signed_t<Lane>>(bid.port[slot]);
      const RouterLaneMap::Exit& exit = exits[slot + ports_on * port_stride];
      queues[i] = queue_at<Lanes>(slot, bid.queue[slot], vcs);
      targets[i] = exit.queue + vc_number(bid.vc[slot]) * Lanes;
      routers[i] = exit.router;
    }
    if (outgrows_cache_) prefetch(slots.size());
  }

  // Each pass waits for all its misses at once. Out of line, GCC would drop it as having no effect.
  HWY_INLINE void prefetch(std::size_t count) const {
    for (const std::uint32_t queue : std::span(batch_.moving(), count))
      __builtin_prefetch(&view_.ends[queue]);
    for (const std::uint32_t queue : std::span(batch_.moving(), count))
      __builtin_prefetch(&view_.nodes[view_.front(queue)]);
    for (const std::uint32_t target : std::span(batch_.targets(), count)) {
      if (target >= kOtherRegion) continue;
      __builtin_prefetch(&view_.ends[target]);
      for (const HeadField field : {HeadField::port, HeadField::vcs, HeadField::flits})
        __builtin_prefetch(&view_.heads.at(target, field));
    }
  }

  template <bool Plain>
  void forward(std::span<const std::uint32_t> slots) {
    const View view = view_;
    const HeadBatch batch = batch_.heads(slots.size());
    std::uint32_t* const moving = batch_.moving();
    Address* const destinations = batch_.destinations();
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const std::size_t queue = moving[i];
      const Handle handle = view.front(queue);
      const Handle behind = view.pop(queue);
      moving[i] = handle;
      destinations[i] = view.nodes[handle].destination;
      show<Plain>(view, queue, behind);
      if (Plain) continue;
      batch_.vias()[i] = extras_[handle].via;
      batch_.arrivals()[i] =
          slots[i] >= map_.source_row(0) * Lanes ? kFromTerminal : vc_number(bids_.vc[slots[i]]);
    }
    Plain ? navigator_.routing().route(batch) : navigator_.route(batch);

    const std::uint32_t* const hops = batch.first;
    const std::uint32_t* const targets = batch_.targets();
    for (std::size_t i = 0; i < slots.size(); ++i) {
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
    if (map_.regions() > 1) emigrate(slots.size());
  }

  HWY_NOINLINE void emigrate(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      if (batch_.targets()[i] < kOtherRegion) continue;
      const std::uint32_t queue = batch_.targets()[i] - kOtherRegion;
      const Handle handle = free_[free_count_++] = batch_.moving()[i];
      outboxes_[0][map_.region_of(map_.block_of_queue(queue))].push_back(
          {packets_[handle], records_[handle], plain_ ? Extra() : extras_[handle], queue});
      sent_heads_ = true;
    }
  }

  // A copy that is not the last gets a handle of its own, and the rest stays at the front. A fabric
  // with multicast is small, and has one region.
  HWY_NOINLINE void replicate(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t queue = batch_.moving()[i];
      const std::size_t target = batch_.targets()[i];
      const Handle front = view_.front(queue);
      Handle moving = front;
      if (extras_[front].copy.more_follow) {
        moving = add(packets_[front], records_[front]);
        sets_[moving] = sets_[front] & extras_[front].copy.branch->destinations;
        sets_[front] ^= sets_[moving];
        plan_copy(front, queue);
      }
      show<false>(view_, queue, moving == front ? view_.pop(queue) : front);
      ++records_[moving].links;
      if (target < map_.source_row(0) * fabric_.vcs() * Lanes) plan_copy(moving, target);
      show<false>(view_, view_.join(target, moving), moving);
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

  HWY_NOINLINE void finish_offer(std::size_t queue, Handle handle) {
    const Packet& packet = packets_[handle];
    if (!plain_) extras_[handle] = {navigator_.header(packet.destination, packet.via).via};
    if (multicast_) sets_[handle] = packet.destinations();
    if (awake_.watches()) awake_.wake_for(queue);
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
  std::size_t first_terminal_ = 0;
  std::size_t terminals_ = 0;
  bool multicast_;
  bool plain_;
  bool outgrows_cache_;
  BidPlanes<Lane> bids_;
  View view_;
  // By handle.
  std::vector<Record> records_;
  std::vector<Packet> packets_;
  std::vector<Extra> extras_;
  std::vector<NodeSet> sets_;
  std::vector<Handle> free_;  // a stack
  std::size_t free_count_ = 0;
  Batch batch_;
  AwakeBlocks awake_;
  std::array<std::vector<std::vector<Migrant>>, 2> outboxes_;  // for each region
  bool sent_heads_ = false;
};

}  // namespace weft
