// The fast back end for exchange switches. A lane is a switch, a block is a vector of them, and a
// flit is a few 32-bit words.
#include <array>
#include <weft/base/error.hpp>

#include "hardware/broadcast_gate.hpp"
#include "sim/fast/awake_switches.hpp"
#include "sim/fast/fast_networks.hpp"
#include "sim/fast/plane_array.hpp"
#include "sim/fast/switch_lane_map.hpp"
#include "sim/inspect/inspection.hpp"
#include "sim/offer_check.hpp"
#include "sim/packet_queues.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/fast/fast_switches.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "hardware/switch_lanes-inl.hpp"
#include "sim/fast/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {

// `Words` is 3 with broadcast tags, and otherwise 2.
template <std::size_t Words>
class FastSwitches final : public Backend, public Inspection {
  using D = hn::ScalableTag<std::uint32_t>;
  using Vec = hn::Vec<D>;
  using Mask = hn::Mask<D>;
  static constexpr std::size_t kLanes = hn::MaxLanes(D());

  // The words of a flit. The label is twice the packet's handle, plus 1 on a tail; 0 is no flit.
  static constexpr std::size_t kLabel = 0;
  static constexpr std::size_t kTag = 1;
  static constexpr std::size_t kMask = 2;
  static constexpr bool kBroadcasts = Words > kMask;
  static constexpr std::size_t kBlocksOfAWorm = 6;  // of the usual length, in stage registers

  struct FlitVec {
    Vec words[Words];
  };

  class FlitPlanes {
   public:
    explicit FlitPlanes(std::size_t size) : size_(size), storage_(Words * size) {}
    std::uint32_t* word(std::size_t word) const { return storage_.data() + word * size_; }
    HWY_INLINE FlitVec load(std::size_t index) const {
      FlitVec flit;
      for (std::size_t w = 0; w < Words; ++w) flit.words[w] = hn::Load(D(), word(w) + index);
      return flit;
    }
    HWY_INLINE void store(std::size_t index, const FlitVec& flit) const {
      for (std::size_t w = 0; w < Words; ++w) hn::Store(flit.words[w], D(), word(w) + index);
    }
    HWY_INLINE FlitVec read(LinkReader<D>& links) const {
      const std::uint32_t* senders[Words];
      for (std::size_t w = 0; w < Words; ++w) senders[w] = word(w);
      FlitVec flit;
      links.next<Words>(senders, flit.words);
      return flit;
    }

   private:
    std::size_t size_;
    PlaneArray<std::uint32_t> storage_;
  };

 public:
  explicit FastSwitches(const Fabric& fabric)
      : fabric_(fabric),
        check_(fabric),
        mode_(SwitchMode::of(fabric)),
        columns_(fabric.staged().columns()),
        map_(fabric.staged(), kLanes),
        awake_(columns_ + 2, map_.half() / kLanes,
               mode_.registered ? kBlocksOfAWorm : columns_ + 2),
        gate_(fabric.terminals()),
        queues_(fabric.terminals()),
        sent_(map_.size()),
        behind_(map_.size()),
        ready_(map_.size()),
        registers_(map_.size()),
        front_label_(map_.index(1, 0)),
        flits_left_(map_.index(1, 0)),
        labels_(2 * map_.half()),
        tails_(2 * map_.half() + kListSlack) {
    std::fill_n(registers_.data(), map_.size(), switch_registers(mode_));
    std::fill_n(&ready_[map_.index(columns_ + 1, 0)], 2 * map_.half(), 1);
  }

  void set_switches(const Settings& settings) override {
    const std::uint32_t switches = fabric_.staged().switches_in_column();
    for (std::size_t i = 0; i < settings.size(); ++i) {
      registers_[map_.index(1 + i / switches, 2 * (i % switches))] =
          switch_registers(mode_, settings[i]);
    }
  }

  void step(std::span<const Packet> offered, Events& events) override {
    events.clear();
    for (const Packet& packet : offered) offer(packet);
    stepped_ = packets_.size() > 0;
    if (!stepped_) return;
    awake_.begin_cycle(packets_.size());
    if (awake_.watches()) let_sleep();
    present_inputs();
    if constexpr (kBroadcasts) {
      gate_.arbitrate(
          [&](std::uint32_t input) { return sent_.word(kMask)[map_.index(0, input)] != 0; });
    }
    for (std::size_t rank = 0; rank <= columns_; ++rank) {
      if (rank > 0 && !mode_.registered) pass_forward(rank);
      if (awake_.watches()) wake_receivers(rank);
    }
    take_outputs(events);
    for (std::size_t rank = columns_; rank >= 1; --rank) {
      mode_.registered ? pass_backward<true>(rank, events) : pass_backward<false>(rank, events);
    }
    advance_inputs();
  }

  void idle(std::uint64_t /*cycles*/) override { stepped_ = false; }

  const Inspection* inspection() const override { return this; }

  void sent(std::span<VcSet> links) const override {
    std::fill(links.begin(), links.end(), 0);
    const std::size_t ports = fabric_.terminals();
    for (std::size_t rank = 0; stepped_ && rank < columns_; ++rank) {
      const auto& leads_to = fabric_.staged().links(rank);
      for (std::size_t position = 0; position < ports; ++position)
        links[rank * ports + position] = ready_[map_.index(rank + 1, leads_to[position])] != 0;
    }
  }

  void streams(std::span<StreamProbe> links) const override {
    const std::size_t ports = fabric_.terminals();
    for (std::size_t link = 0; link < links.size(); ++link) {
      const std::size_t rank = link / ports;
      const std::uint32_t position = link % ports;
      const std::size_t at = map_.index(rank, position);
      const std::uint32_t label = stepped_ ? sent_.word(kLabel)[at] : 0;
      links[link] = {
          label != 0 ? packets_[label / 2].id : kNoPacket, sent_.word(kTag)[at],
          kBroadcasts ? sent_.word(kMask)[at] : 0,
          rank == 0 ? 0 : last_winner(registers_[map_.index(rank, position & ~1U)], position % 2)};
    }
  }

 private:
  void offer(const Packet& packet) {
    check_(packet);
    const Handle handle = packets_.add(packet);
    if (queues_.view(packets_).push(raw(packet.source), handle) == 0) return;
    start(raw(packet.source), handle);
    awake_.wake(0, raw(packet.source) / 2 / kLanes);
  }

  // A block that sleeps offers no flit and takes none.
  void let_sleep() {
    for (std::size_t rank = 0; rank <= columns_; ++rank) {
      awake_.let_sleep(rank, [&](std::size_t block) HWY_ATTR {
        const std::size_t upper = map_.index(rank, 0) + block * kLanes;
        const auto holds = [&](const std::uint32_t* labels) HWY_ATTR {
          return !hn::AllTrue(D(), is_zero(hn::Or(hn::Load(D(), labels + upper),
                                                  hn::Load(D(), labels + upper + map_.half()))));
        };
        if (rank == 0 ? holds(front_label_.data()) : mode_.registered && holds(sent_.word(kLabel)))
          return false;
        for (const std::size_t at : {upper, upper + map_.half()}) {
          hn::Store(hn::Zero(D()), D(), sent_.word(kLabel) + at);
          hn::Store(hn::Zero(D()), D(), &ready_[at]);
        }
        return true;
      });
    }
    awake_.let_sleep(columns_ + 1, [](std::size_t /*block*/) { return true; });
  }

  void wake_receivers(std::size_t rank) {
    const std::uint32_t* const labels = sent_.word(kLabel) + map_.index(rank, 0);
    std::uint32_t* sending = tails_.data();
    for (const std::size_t block : awake_.in(rank)) {
      for (const std::size_t lane : {block * kLanes, block * kLanes + map_.half()})
        sending = list_lanes(D(), hn::Not(is_zero(hn::Load(D(), labels + lane))), lane, sending);
    }
    const Permutation& leads_to = fabric_.staged().links(rank);
    for (const std::uint32_t lane : std::span(tails_.data(), sending))
      awake_.wake(rank + 1, leads_to[map_.position(lane)] / 2 / kLanes);
  }

  // While all blocks run, each one's links follow the last one's.
  HWY_INLINE void seek(LinkReader<D>& reader, const LaneLinks& links, std::size_t block) const {
    if (HWY_UNLIKELY(awake_.watches())) reader.seek(links, 2 * block);
  }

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

  void present_inputs() {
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
  }

  HWY_INLINE SwitchLanes<D> arbitrate(std::size_t index, Vec stage_bit, const FlitVec& upper,
                                      const FlitVec& lower) const {
    SwitchLanes<D> switches(mode_, hn::Load(D(), &registers_[index]));
    Vec forks = hn::Zero(D());
    if constexpr (kBroadcasts)
      forks =
          pair_of(hn::And(upper.words[kMask], stage_bit), hn::And(lower.words[kMask], stage_bit));
    switches.arbitrate(
        pair_of(upper.words[kLabel], lower.words[kLabel]),
        pair_of(hn::And(upper.words[kTag], stage_bit), hn::And(lower.words[kTag], stage_bit)),
        forks);
    return switches;
  }

  static HWY_INLINE FlitVec switched(const SwitchLanes<D>& switches, std::size_t port,
                                     const FlitVec& upper, const FlitVec& lower) {
    FlitVec flit = choose(hn::TestBit(switches.select(), all(1U << port)), lower, upper);
    flit.words[kLabel] =
        hn::IfThenElseZero(hn::TestBit(switches.valid(), all(1U << port)), flit.words[kLabel]);
    return flit;
  }

  // Without stage registers, flits cross every column before any `ready` is known.
  void pass_forward(std::size_t rank) {
    const Vec stage_bit = stage_bit_of(rank);
    const std::size_t half = map_.half();
    const std::size_t first = map_.index(rank, 0);
    LinkReader<D> links(map_.flits_into(rank));
    for (const std::size_t block : awake_.in(rank)) {
      const std::size_t index = first + block * kLanes;
      seek(links, map_.flits_into(rank), block);
      const FlitVec upper = sent_.read(links);
      const FlitVec lower = sent_.read(links);
      behind_.store(index, upper);
      behind_.store(index + half, lower);
      const SwitchLanes<D> switches = arbitrate(index, stage_bit, upper, lower);
      for (std::size_t port = 0; port < 2; ++port)
        sent_.store(index + port * half, switched(switches, port, upper, lower));
    }
  }

  template <bool Registered>
  void pass_backward(std::size_t rank, Events& events) {
    const Vec stage_bit = stage_bit_of(rank);
    const std::size_t half = map_.half();
    const std::size_t first = map_.index(rank, 0);
    std::uint32_t* dropped = tails_.data();
    LinkReader<D> links(map_.flits_into(rank));
    LinkReader<D> ready_links(map_.ready_into(rank));
    for (const std::size_t block : awake_.in(rank)) {
      const std::size_t index = first + block * kLanes;
      seek(links, map_.flits_into(rank), block);
      seek(ready_links, map_.ready_into(rank), block);
      FlitVec inputs[2];
      Vec downstream[2];
      Vec ready[2];
      for (std::size_t port = 0; port < 2; ++port) {
        const std::size_t at = index + port * half;
        inputs[port] = Registered ? sent_.read(links) : behind_.load(at);
        ready[port] = downstream[port] = ready_links.next(ready_.data());
        if (Registered)
          ready[port] =
              hn::IfThenElseZero(is_zero(hn::Load(D(), behind_.word(kLabel) + at)), all(1));
      }
      SwitchLanes<D> switches = arbitrate(index, stage_bit, inputs[0], inputs[1]);
      const Vec moves = switches.respond(pair_of(ready[0], ready[1]));
      const Vec last = pair_of(hn::And(inputs[0].words[kLabel], all(1)),
                               hn::And(inputs[1].words[kLabel], all(1)));
      hn::Store(switches.commit(last), D(), &registers_[index]);
      for (std::size_t port = 0; port < 2; ++port) {
        const std::size_t at = index + port * half;
        hn::Store(hn::And(moves, all(1U << port)), D(), &ready_[at]);
        if (Registered)
          shift_stage_register(at, switched(switches, port, inputs[0], inputs[1]),
                               downstream[port]);
        if (mode_.drops) {
          hn::Store(inputs[port].words[kLabel], D(), &labels_[at - first]);
          dropped = list_lanes(D(), hn::TestBit(hn::And(switches.drops(), last), all(1U << port)),
                               at - first, dropped);
        }
      }
    }
    for (const std::uint32_t lane : std::span(tails_.data(), dropped)) {
      events.dropped.push_back(packets_[labels_[lane] / 2]);
      packets_.release(labels_[lane] / 2);
    }
  }

  HWY_INLINE void shift_stage_register(std::size_t index, const FlitVec& entering,
                                       Vec downstream_ready) {
    const FlitVec front = sent_.load(index);
    const FlitVec spare = behind_.load(index);
    const Mask front_free =
        hn::Or(is_zero(front.words[kLabel]), hn::Not(is_zero(downstream_ready)));
    FlitVec next = choose(is_zero(spare.words[kLabel]), entering, spare);
    sent_.store(index, choose(front_free, next, front));
    next.words[kLabel] = hn::IfThenZeroElse(front_free, next.words[kLabel]);
    behind_.store(index, next);
  }

  void take_outputs(Events& events) {
    const std::size_t rank = columns_ + 1;
    std::uint32_t* const labels = labels_.data();
    const std::size_t half = map_.half();
    std::uint32_t* tails = tails_.data();
    LinkReader<D> links(map_.flits_into(rank));
    for (const std::size_t block : awake_.in(rank)) {
      seek(links, map_.flits_into(rank), block);
      for (const std::size_t lane : {block * kLanes, block * kLanes + half}) {
        const Vec label = links.next(sent_.word(kLabel));
        hn::Store(label, D(), labels + lane);
        tails = list_lanes(D(), hn::TestBit(label, all(1)), lane, tails);
      }
    }
    for (const std::uint32_t lane : std::span(tails_.data(), tails)) {
      const Handle handle = labels[lane] / 2;
      events.delivered.emplace_back(packets_[handle], Node{map_.position(lane)}, columns_);
      if (kBroadcasts && packets_[handle].mask != 0) gate_.tail_left();
      packets_.release(handle);
    }
  }

  void advance_inputs() {
    const std::size_t base = map_.index(0, 0);
    const std::size_t half = map_.half();
    std::uint32_t* tails = tails_.data();
    LinkReader<D> links(map_.ready_into(0));
    for (const std::size_t block : awake_.in(0)) {
      seek(links, map_.ready_into(0), block);
      for (const std::size_t lane : {block * kLanes, block * kLanes + half}) {
        const Vec moved = hn::Min(links.next(ready_.data()), all(1));
        hn::Store(hn::Sub(hn::Load(D(), &flits_left_[base + lane]), moved), D(),
                  &flits_left_[base + lane]);
        tails = list_lanes(
            D(),
            hn::TestBit(hn::And(moved, hn::Load(D(), sent_.word(kLabel) + base + lane)), all(1)),
            lane, tails);
      }
    }
    const PacketQueues::View queues = queues_.view(packets_);
    for (const std::uint32_t lane : std::span(tails_.data(), tails)) {
      if constexpr (kBroadcasts) {
        if (const std::uint32_t mask = sent_.word(kMask)[base + lane]; mask != 0)
          gate_.tail_entered(mask);
      }
      const std::uint32_t input = map_.position(lane);
      start(input, queues.pop(input));
    }
  }

  Vec stage_bit_of(std::size_t rank) const {
    return all(Tag{1} << fabric_.staged().stage_number(rank - 1));
  }

  static HWY_INLINE Vec all(std::size_t value) {
    return hn::Set(D(), static_cast<std::uint32_t>(value));
  }
  static HWY_INLINE Mask is_zero(Vec value) { return hn::Eq(value, hn::Zero(D())); }
  static HWY_INLINE Vec pair_of(Vec upper, Vec lower) {
    return SwitchLanes<D>::pair_of_any(upper, lower);
  }
  static HWY_INLINE FlitVec choose(Mask lanes, const FlitVec& yes, const FlitVec& no) {
    FlitVec flit;
    for (std::size_t w = 0; w < Words; ++w)
      flit.words[w] = hn::IfThenElse(lanes, yes.words[w], no.words[w]);
    return flit;
  }

  Fabric fabric_;
  OfferCheck check_;
  SwitchMode mode_;
  bool stepped_ = false;  // in the last cycle
  std::uint32_t columns_;
  SwitchLaneMap map_;
  AwakeSwitches awake_;
  BroadcastGate gate_;
  PacketTable packets_;
  PacketQueues queues_;
  FlitPlanes sent_;  // what each position sends in this cycle
  FlitPlanes
      behind_;  // the second flit of its stage register, or without one the flit that it receives
  PlaneArray<std::uint32_t> ready_;
  PlaneArray<std::uint32_t> registers_;
  PlaneArray<std::uint32_t> front_label_;
  PlaneArray<std::uint32_t> flits_left_;
  // Of one rank: the labels of its flits, and a list of lanes.
  PlaneArray<std::uint32_t> labels_;
  PlaneArray<std::uint32_t> tails_;
};

std::unique_ptr<Backend> make_switches(const Fabric& fabric) {
  if (fabric.hardware().broadcast) return std::make_unique<FastSwitches<3>>(fabric);
  return std::make_unique<FastSwitches<2>>(fabric);
}

}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::detail {

HWY_EXPORT(make_switches);

std::unique_ptr<Backend> make_fast_switches(const Fabric& fabric, const hwy::ChosenTarget& target) {
  constexpr std::uint32_t kTagBits = 32;
  if (fabric.staged().columns() > kTagBits) {
    throw InputError("{}: {} stages are over the simulator's limit of {}; use a smaller network",
                     fabric.topology().name, fabric.staged().columns(), kTagBits);
  }
  return HWY_DISPATCH_TABLE(make_switches)[target.GetIndex()](fabric);
}

}  // namespace weft::detail
#endif
