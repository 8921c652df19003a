// The inputs of the fast network of exchange switches. Highway includes this file once for each
// instruction set.
#if defined(WEFT_SWITCH_SOURCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_SWITCH_SOURCES_INL
#undef WEFT_SWITCH_SOURCES_INL
#else
#define WEFT_SWITCH_SOURCES_INL
#endif

#include <hwy/highway.h>

#include "fabric/switch_fabric.hpp"
#include "hardware/broadcast_gate.hpp"
#include "sim/fast/flit_planes-inl.hpp"
#include "sim/fast/switch_lane_map.hpp"
#include "sim/packet_queues.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {

/// Queues the packets of each input, and offers their flits in rank 0, through the broadcast gate.
template <std::size_t Words>
class SwitchSources : LaneOps<SwitchTag> {
  using D = SwitchTag;
  using Vec = hn::Vec<D>;
  using Mask = hn::Mask<D>;
  static constexpr std::size_t kLanes = hn::MaxLanes(D());
  static constexpr bool kBroadcasts = Words > kMask;

 public:
  SwitchSources(const SwitchFabric& fabric, const SwitchLaneMap& map, const FlitPlanes<Words>& sent,
                PacketTable& packets, AwakeSwitches& awake)
      : fabric_(fabric),
        map_(map),
        sent_(sent),
        packets_(packets),
        awake_(awake),
        gate_(fabric.terminals()),
        queues_(fabric.terminals()),
        front_label_(map.index(1, 0)),
        flits_left_(map.index(1, 0)) {}

  BroadcastGate& gate() { return gate_; }
  /// For each position of rank 0, the label of its first packet, or 0.
  const std::uint32_t* front_labels() const { return front_label_.data(); }

  void offer(const Packet& packet) {
    const Handle handle = packets_.add(packet);
    if (queues_.view(packets_).push(raw(packet.source), handle) == 0) return;
    start(raw(packet.source), handle);
    awake_.wake(0, raw(packet.source) / 2 / kLanes);
  }

  /// Starts a cycle: writes the flit that each input offers.
  void present() {
    const std::size_t open =
        gate_.open_for() == BroadcastGate::kShut ? 0 : map_.index(0, gate_.open_for());
    for (const std::size_t block : awake_.in(0)) {
      for (const std::size_t lane : {block * kLanes, block * kLanes + map_.half()}) {
        const std::size_t index = map_.index(0, 0) + lane;
        const Vec front = hn::Load(D(), &front_label_[index]);
        Mask absent = is_zero(front);
        if constexpr (kBroadcasts) {
          const Mask passes = hn::Or(is_zero(hn::Load(D(), sent_.word(kMask) + index)),
                                     hn::Eq(hn::Iota(D(), index), all(open)));
          absent = hn::Or(absent, hn::Not(passes));
        }
        const Vec last =
            hn::IfThenElseZero(hn::Eq(hn::Load(D(), &flits_left_[index]), all(1)), all(1));
        hn::Store(hn::IfThenZeroElse(absent, hn::Or(front, last)), D(), sent_.word(kLabel) + index);
      }
    }
    if constexpr (kBroadcasts) {
      gate_.arbitrate(
          [&](std::uint32_t input) { return sent_.word(kMask)[map_.index(0, input)] != 0; });
    }
  }

  /// Ends a cycle: counts the flits that moved, and starts the next packet behind each tail. `list`
  /// is room for the lanes of a rank.
  void advance(const std::uint32_t* ready, std::uint32_t* list) {
    const std::size_t base = map_.index(0, 0);
    const std::size_t half = map_.half();
    std::uint32_t* tails = list;
    LinkReader<D> links(map_.ready_into(0));
    for (const std::size_t block : awake_.in(0)) {
      seek_block(links, map_.ready_into(0), awake_, block);
      for (const std::size_t lane : {block * kLanes, block * kLanes + half}) {
        const Vec moved = hn::Min(links.next(ready), all(1));
        hn::Store(hn::Sub(hn::Load(D(), &flits_left_[base + lane]), moved), D(),
                  &flits_left_[base + lane]);
        tails = list_lanes(
            D(),
            hn::TestBit(hn::And(moved, hn::Load(D(), sent_.word(kLabel) + base + lane)), all(1)),
            lane, tails);
      }
    }
    const PacketQueues::View queues = queues_.view(packets_);
    for (const std::uint32_t lane : std::span(list, tails)) {
      if constexpr (kBroadcasts) {
        if (const std::uint32_t mask = sent_.word(kMask)[base + lane]; mask != 0)
          gate_.tail_entered(mask);
      }
      const std::uint32_t input = map_.position(lane);
      start(input, queues.pop(input));
    }
  }

 private:
  // Puts a packet, or none for handle 0, at the front of an input.
  void start(std::uint32_t input, Handle handle) {
    const std::size_t index = map_.index(0, input);
    const Packet& packet = packets_[handle];
    front_label_[index] = 2 * handle;
    flits_left_[index] = packet.flits;
    if (handle != 0)
      sent_.word(kTag)[index] =
          static_cast<std::uint32_t>(fabric_.tag(packet.source, packet.destination));
    if constexpr (kBroadcasts) sent_.word(kMask)[index] = packet.mask;
  }

  SwitchFabric fabric_;
  const SwitchLaneMap& map_;
  const FlitPlanes<Words>& sent_;
  PacketTable& packets_;
  AwakeSwitches& awake_;
  BroadcastGate gate_;
  PacketQueues queues_;
  PlaneArray<std::uint32_t> front_label_;
  PlaneArray<std::uint32_t> flits_left_;
};

}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
