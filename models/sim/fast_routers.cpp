// The fast back end for routers: vector code runs every router and terminal, and lists the heads
// and tails that move, which HeadQueues then follows.
#include <limits>
#include <weft/base/crew.hpp>
#include <weft/sim/fast_networks.hpp>
#include <weft/sim/head_queues.hpp>
#include <weft/sim/offer_check.hpp>
#include <weft/sim/wait_graph.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weft/sim/fast_routers.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <weft/hardware/router_lanes-inl.hpp>
#include <weft/sim/lanes-inl.hpp>
#include <weft/sim/terminal_lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace weft::HWY_NAMESPACE {

template <typename Lane, class Shape>
class FastRouters final : public Backend {
  using D = hn::ScalableTag<Lane>;
  static constexpr std::size_t kLanes = hn::MaxLanes(D());
  // Heads are handed over once there are this many, while their blocks are still in the cache.
  static constexpr std::size_t kTileHeads = 256;
  // With fewer blocks awake, waiting for other threads costs more than they save.
  static constexpr std::size_t kFewestBlocksForThreads = 16;

 public:
  FastRouters(const Fabric& fabric, std::size_t threads)
      : fabric_(fabric),
        check_(fabric, std::numeric_limits<Lane>::max()),
        mode_(RouterMode::of(fabric)),
        terminal_vcs_(fabric.navigator().terminal_vcs()),
        map_(fabric, {kLanes, sizeof(Lane), Shape::kPortsInLanes, mode_.multicast ? 1 : threads}),
        layout_{Shape(map_.rows(), fabric.vcs())},
        planes_(fabric, map_),
        routers_(map_.router_blocks() * layout_.planes() * kLanes),
        terminals_(map_.terminal_blocks() * TerminalLanes<D>::planes(terminal_vcs_) * kLanes),
        frames_(map_.frames() * map_.frame_lanes()),
        crew_(map_.regions(), [this](std::size_t region) { step_region(region); }) {
    for (std::size_t region = 0; region < map_.regions(); ++region)
      regions_.push_back(std::make_unique<Region>(*this, region));
    for (std::size_t block = map_.router_blocks(); block < map_.blocks(); ++block)
      regions_[map_.region_of(block)]->terminals.add_block(block - map_.router_blocks());
  }

  void step(std::span<const Packet> offered, Events& events) override {
    events.clear();
    if (offered.empty() && asleep_) return;
    for (const Packet& packet : offered) check_(packet);
    offered_ = offered;
    events_ = &events;
    regions_.size() == 1 ? step_region(0) : step_regions();
    asleep_ = !heads_between_regions_ && awake_blocks() == 0;
    frame_ = frame_ + 1 == map_.frames() ? 0 : frame_ + 1;
  }

  void idle(std::uint64_t cycles) override {
    Events events;
    for (; cycles > 0 && !asleep_; --cycles) step({}, events);
  }

  std::vector<std::string> find_deadlock() const override {
    using Layout = RouterLayout<Shape>;
    const std::size_t ports = fabric_.wiring().ports();
    const std::size_t vcs = layout_.shape.vcs();
    const HeadPlanes<Lane> heads = planes_.heads();
    std::vector<QueueState> states(fabric_.wiring().routers() * ports * vcs);
    for (std::size_t index = 0; index < states.size(); ++index) {
      const std::size_t vc = index % vcs;
      const RouterLaneMap::Place at = map_.place_of(
          {static_cast<Node>(index / vcs / ports), static_cast<Port>(index / vcs % ports)});
      const auto read = [&](std::size_t plane) {
        return routers_[(at.block * layout_.planes() + plane) * kLanes + at.lane];
      };
      const std::size_t queue =
          Queues::queue_at((at.block * map_.rows() + at.row) * kLanes + at.lane, vc, vcs);
      QueueState& state = states[index];
      state.occupancy = read(layout_.plane(at.row, vc, Layout::occupancy));
      state.unread = state.occupancy - read(layout_.kept(at.row, vc));
      state.held = {Port{read(layout_.plane(at.row, vc, Layout::held_port))},
                    read(layout_.plane(at.row, vc, Layout::held_vc))};
      state.route.first = heads.hop(queue, HeadField::port, HeadField::vcs);
      if (!mode_.adaptive) continue;
      state.route.second = heads.hop(queue, HeadField::second_port, HeadField::second_vcs);
      state.route.escape = heads.hop(queue, HeadField::escape_port, HeadField::escape_vcs);
    }
    return weft::find_deadlock(fabric_, states);
  }

 private:
  using Queues = HeadQueues<Lane, kLanes, HWY_TARGET>;

  struct TerminalRange {
    std::size_t first = 0;
    std::size_t count = 0;

    void add_block(std::size_t block) {
      if (count == 0) first = block * kLanes;
      count += kLanes;
    }
    bool holds(Node terminal) const { return raw(terminal) - first < count; }
  };

  struct alignas(64) Region {
    Region(const FastRouters& network, std::size_t number)
        : list_size(kTileHeads + network.map_.rows() * kLanes + kListSlack),
          queues(network.fabric_, network.map_, network.planes_, number, list_size),
          heads(list_size),
          tails(list_size) {}

    std::size_t list_size;
    Queues queues;
    PlaneArray<std::uint32_t> heads;
    PlaneArray<std::uint32_t> tails;
    TerminalRange terminals;
    std::vector<Delivery> delivered;  // of every region but the first
  };

  // What the blocks of a tile share.
  struct Pass {
    const Lane* frames;
    Lane* frame;  // of this cycle
    std::size_t credit_offset;
    std::uint32_t* heads;
    std::uint32_t* tails;

    HWY_INLINE void send(std::size_t lane, hn::Vec<D> flit, hn::Vec<D> credit) const {
      hn::Store(flit, D(), frame + lane);
      hn::Store(credit, D(), frame + lane + credit_offset);
    }
  };

  std::size_t awake_blocks() const {
    std::size_t blocks = 0;
    for (const auto& region : regions_) blocks += region->queues.awake().list().size();
    return blocks;
  }

  void step_regions() {
    if (awake_blocks() >= kFewestBlocksForThreads) {
      crew_.run();
    } else {
      for (std::size_t region = 0; region < regions_.size(); ++region) step_region(region);
    }
    heads_between_regions_ = false;
    for (const auto& region : regions_) {
      heads_between_regions_ |= region->queues.turn_outboxes();
      events_->delivered.insert(events_->delivered.end(), region->delivered.begin(),
                                region->delivered.end());
      region->delivered.clear();
    }
  }

  HWY_FLATTEN HWY_NOINLINE void step_region(std::size_t number) {
    Region& region = *regions_[number];
    Queues& queues = region.queues;
    const std::size_t vcs = layout_.shape.vcs();
    if (heads_between_regions_) {
      for (const auto& other : regions_) queues.receive_from(other->queues);
    }
    for (const Packet& packet : offered_) {
      if (region.terminals.holds(packet.source)) queues.offer(packet, vcs);
    }

    // The list can grow meanwhile, by blocks that have nothing to do before the next cycle.
    const std::vector<std::uint32_t>& blocks = queues.awake().list();
    for (std::size_t next = 0, end = blocks.size(); next < end;) {
      Pass pass{frames_.data(), frames_.data() + frame_ * map_.frame_lanes(), map_.credit_offset(),
                region.heads.data(), region.tails.data()};
      do {
        const std::size_t block = blocks[next++];
        block < map_.router_blocks() ? step_routers(block, pass) : step_terminals(block, pass);
      } while (next < end && pass.heads < &region.heads[kTileHeads] &&
               pass.tails < &region.tails[kTileHeads]);
      queues.hand_over({region.heads.data(), pass.heads}, vcs, Shape::kPortsInLanes ? 1 : kLanes);
      queues.retire({region.tails.data(), pass.tails}, vcs,
                    number == 0 ? events_->delivered : region.delivered);
    }
    queues.awake().end_cycle(queues.packets(),
                             [this](std::size_t block) { return is_quiet(block); });
  }

  HWY_INLINE LinkReader<D> links_into(std::size_t block) const {
    const std::size_t frame_bytes = map_.frame_lanes() * sizeof(Lane);
    return LinkReader<D>(map_.links(), frame_ * frame_bytes, map_.frames() * frame_bytes,
                         map_.first_term(block));
  }

  HWY_INLINE RouterLanes<D, Shape> routers_of(std::size_t block) const {
    const Shape shape = layout_.shape;
    return {shape, mode_, routers_.data() + block * layout_.planes() * kLanes,
            planes_.heads() + block * shape.ports() * shape.vcs() * kLanes};
  }

  HWY_INLINE TerminalLanes<D> terminals_of(std::size_t terminal_block) const {
    return {terminals_.data() + terminal_block * TerminalLanes<D>::planes(terminal_vcs_) * kLanes,
            terminal_vcs_};
  }

  // The lengths of the first packets in the queues of a row.
  HWY_INLINE const Lane* packet_flits(std::size_t first_slot) const {
    return &planes_.heads().at(first_slot * layout_.shape.vcs(), HeadField::flits);
  }

  HWY_INLINE void step_routers(std::size_t block, Pass& pass) {
    const Shape shape = layout_.shape;
    const std::size_t first_slot = block * shape.ports() * kLanes;
    const std::size_t first_lane = map_.flit_lane(0, block);
    const std::size_t row_lanes = map_.router_blocks() * kLanes;
    const BidPlanes<Lane> bids = planes_.bids();
    LinkReader<D> links = links_into(block);
    RouterLanes<D, Shape> routers = routers_of(block);
    for (std::size_t port = 0; port < shape.ports(); ++port) {
      const auto flit = links.next(pass.frames);
      routers.deliver(port, flit, links.next(pass.frames));
    }
    routers.allocate();
    for (std::size_t port = 0; port < shape.ports(); ++port) {
      pass.send(first_lane + port * row_lanes, routers.sent(port), routers.freed(port));
    }
    for (std::size_t i = 0; i < routers.bidders(); ++i) {
      const std::size_t input = routers.bidder(i);
      const std::size_t slot = first_slot + input * kLanes;
      const auto& bid = routers.bid(input);
      hn::Store(bid.queue, D(), bids.queue + slot);
      hn::Store(hn::Sub(bid.port, routers.number(input)), D(), bids.port + slot);
      hn::Store(bid.vc, D(), bids.vc + slot);
      pass.heads = list_lanes(D(), routers.granted_head(input), slot, pass.heads);
    }
  }

  HWY_INLINE void step_terminals(std::size_t block, Pass& pass) {
    const std::size_t terminal_block = block - map_.router_blocks();
    const std::size_t source = map_.source_row(terminal_block) * kLanes;
    const std::size_t sink = source + kLanes;
    Lane* const bid_vcs = planes_.bids().vc;
    LinkReader<D> links = links_into(block);
    TerminalLanes<D> terminals = terminals_of(terminal_block);

    const auto arrived = links.next(pass.frames);
    const auto injected =
        terminals.inject(links.next(pass.frames), hn::Load(D(), packet_flits(source)),
                         static_cast<Lane>(mode_.depth));
    pass.send(map_.flit_lane(layout_.shape.ports(), terminal_block), injected.vc, arrived);
    hn::Store(injected.vc, D(), bid_vcs + source);
    hn::Store(arrived, D(), bid_vcs + sink);
    pass.heads = list_lanes(D(), injected.is_head, source, pass.heads);
    pass.tails = list_lanes(D(), terminals.eject(arrived, packet_flits(sink)), sink, pass.tails);
  }

  HWY_NOINLINE bool is_quiet(std::size_t block) const {
    if (block < map_.router_blocks()) return routers_of(block).is_quiet();
    const std::size_t terminal_block = block - map_.router_blocks();
    const std::size_t source = map_.source_row(terminal_block) * kLanes;
    return terminals_of(terminal_block)
        .is_quiet(hn::Load(D(), packet_flits(source)), packet_flits(source + kLanes));
  }

  Fabric fabric_;
  OfferCheck check_;
  RouterMode mode_;
  std::size_t terminal_vcs_;
  RouterLaneMap map_;
  RouterLayout<Shape> layout_;
  QueuePlanes<Lane> planes_;
  PlaneArray<Lane> routers_;
  PlaneArray<Lane> terminals_;
  PlaneArray<Lane> frames_;
  std::vector<std::unique_ptr<Region>> regions_;
  std::size_t frame_ = 0;
  bool asleep_ = true;
  bool heads_between_regions_ = false;
  // Of the cycle that is running.
  std::span<const Packet> offered_;
  Events* events_ = nullptr;
  Crew crew_;
};

template <class Shape, class... Others>
std::unique_ptr<Backend> make_first_that_fits(const Fabric& fabric, std::size_t threads) {
  if constexpr (Shape::kFixed) {
    if (fabric.wiring().ports() != Shape::ports() || fabric.vcs() != Shape::vcs() ||
        !RouterMode::of(fabric).plain()) {
      return make_first_that_fits<Others...>(fabric, threads);
    }
  }
  return std::make_unique<FastRouters<std::uint8_t, Shape>>(fabric, threads);
}

// Only the units that current processors use are worth the build time of special shapes.
#undef WEFT_SPECIAL_SHAPES
#define WEFT_SPECIAL_SHAPES (HWY_TARGET <= HWY_AVX2 || HWY_TARGET == HWY_NEON)

std::unique_ptr<Backend> make_routers(const Fabric& fabric, const FastOptions& options) {
#if WEFT_SPECIAL_SHAPES
  if (suits_ports_in_lanes(fabric))
    return std::make_unique<FastRouters<std::uint16_t, PortsInLanes>>(fabric, options.threads);
#endif
  const std::uint32_t largest_count =
      fabric.hardware().depth * (fabric.navigator().adaptive() ? fabric.vcs() : 1);
  if (fabric.vcs() > 8 || fabric.wiring().ports() > 127 || largest_count > 255 ||
      options.max_packet_flits > 255) {
    return std::make_unique<FastRouters<std::uint16_t, AnyShape>>(fabric, options.threads);
  }
#if WEFT_SPECIAL_SHAPES
  return make_first_that_fits<FixedShape<5, 2>, FixedShape<5, 4>, FixedShape<7, 2>,
                              FixedShape<7, 4>, AnyShape>(fabric, options.threads);
#else
  return make_first_that_fits<AnyShape>(fabric, options.threads);
#endif
}

}  // namespace weft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft {

HWY_EXPORT(make_routers);

std::unique_ptr<Backend> make_fast_routers(const Fabric& fabric, const FastOptions& options,
                                           const hwy::ChosenTarget& target) {
  return HWY_DISPATCH_TABLE(make_routers)[target.GetIndex()](fabric, options);
}

}  // namespace weft
#endif
