// The fast back end for exchange switches: the order in which the ranks run in a cycle, and what a
// rank of switches does. A lane is a switch, and a block is a vector of them (docs/engine.md).
#include <weft/base/error.hpp>

#include "sim/fast/awake_switches.hpp"
#include "sim/fast/fast_networks.hpp"
#include "sim/fast/staged_probe.hpp"
#include "sim/offer_check.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/fast/fast_switches.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "hardware/switch_lanes-inl.hpp"
#include "sim/fast/switch_sources-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {

// `Words` is 3 with broadcast tags, and otherwise 2.
template <std::size_t Words>
class FastSwitches final : public Backend, LaneOps<SwitchTag> {
  using D = SwitchTag;
  using Vec = hn::Vec<D>;
  using Mask = hn::Mask<D>;
  static constexpr std::size_t kLanes = hn::MaxLanes(D());

  using Flits = FlitPlanes<Words>;
  using FlitVec = typename Flits::Vector;
  static constexpr bool kBroadcasts = Words > kMask;
  // The blocks that a packet of the usual length keeps awake, with stage registers.
  static constexpr std::size_t kBlocksOfAWorm = 6;

 public:
  explicit FastSwitches(const SwitchFabric& fabric)
      : fabric_(fabric),
        check_(fabric),
        mode_(SwitchMode::of(fabric)),
        columns_(fabric.staged().columns()),
        map_(fabric.staged(), kLanes),
        awake_(columns_ + 2, map_.half() / kLanes,
               mode_.registered ? kBlocksOfAWorm : columns_ + 2),
        sent_(map_.size()),
        behind_(map_.size()),
        ready_(map_.size()),
        registers_(map_.size()),
        labels_(2 * map_.half()),
        tails_(2 * map_.half() + kListSlack),
        sources_(fabric, map_, sent_, packets_, awake_),
        probe_(fabric, map_,
               {sent_.word(kLabel), sent_.word(kTag), kBroadcasts ? sent_.word(kMask) : nullptr,
                ready_.data(), registers_.data()},
               packets_, stepped_) {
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
    for (const Packet& packet : offered) {
      check_(packet);
      sources_.offer(packet);
    }
    stepped_ = packets_.size() > 0;
    if (!stepped_) return;
    awake_.begin_cycle(packets_.size());
    if (awake_.watches()) let_sleep();
    sources_.present();
    for (std::size_t rank = 0; rank <= columns_; ++rank) {
      if (rank > 0 && !mode_.registered) pass_forward(rank);
      if (awake_.watches()) wake_receivers(rank);
    }
    take_outputs(events);
    for (std::size_t rank = columns_; rank >= 1; --rank) {
      mode_.registered ? pass_backward<true>(rank, events) : pass_backward<false>(rank, events);
    }
    sources_.advance(ready_.data(), tails_.data());
  }

  void idle(std::uint64_t /*cycles*/) override { stepped_ = false; }

  const Inspection* inspection() const override { return &probe_; }

 private:
  // A block that sleeps offers no flit and takes none.
  void let_sleep() {
    for (std::size_t rank = 0; rank <= columns_; ++rank) {
      awake_.let_sleep(rank, [&](std::size_t block) HWY_ATTR {
        const std::size_t upper = map_.index(rank, 0) + block * kLanes;
        const auto holds = [&](const std::uint32_t* labels) HWY_ATTR {
          return !hn::AllTrue(D(), is_zero(hn::Or(hn::Load(D(), labels + upper),
                                                  hn::Load(D(), labels + upper + map_.half()))));
        };
        if (rank == 0 ? holds(sources_.front_labels())
                      : mode_.registered && holds(sent_.word(kLabel)))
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
    FlitVec flit = Flits::choose(hn::TestBit(switches.select(), all(1U << port)), lower, upper);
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
      seek_block(links, map_.flits_into(rank), awake_, block);
      const FlitVec upper = sent_.read(links);
      const FlitVec lower = sent_.read(links);
      behind_.store(index, upper);
      behind_.store(index + half, lower);
      const SwitchLanes<D> switches = arbitrate(index, stage_bit, upper, lower);
      for (std::size_t port = 0; port < 2; ++port)
        sent_.store(index + port * half, switched(switches, port, upper, lower));
    }
  }

  // `ready` runs from the outputs to the inputs, and each rank commits as soon as it knows its own.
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
      seek_block(links, map_.flits_into(rank), awake_, block);
      seek_block(ready_links, map_.ready_into(rank), awake_, block);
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
        if (mode_.drop) {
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
    FlitVec next = Flits::choose(is_zero(spare.words[kLabel]), entering, spare);
    sent_.store(index, Flits::choose(front_free, next, front));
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
      seek_block(links, map_.flits_into(rank), awake_, block);
      for (const std::size_t lane : {block * kLanes, block * kLanes + half}) {
        const Vec label = links.next(sent_.word(kLabel));
        hn::Store(label, D(), labels + lane);
        tails = list_lanes(D(), hn::TestBit(label, all(1)), lane, tails);
      }
    }
    for (const std::uint32_t lane : std::span(tails_.data(), tails)) {
      const Handle handle = labels[lane] / 2;
      events.delivered.emplace_back(packets_[handle], Node{map_.position(lane)}, columns_);
      if (kBroadcasts && packets_[handle].mask != 0) sources_.gate().tail_left();
      packets_.release(handle);
    }
  }

  Vec stage_bit_of(std::size_t rank) const {
    return all(Tag{1} << fabric_.staged().stage_number(rank - 1));
  }

  static HWY_INLINE Vec pair_of(Vec upper, Vec lower) {
    return SwitchLanes<D>::pair_of_any(upper, lower);
  }

  SwitchFabric fabric_;
  OfferCheck check_;
  SwitchMode mode_;
  bool stepped_ = false;  // in the last cycle
  std::uint32_t columns_;
  SwitchLaneMap map_;
  AwakeSwitches awake_;
  PacketTable packets_;
  Flits sent_;  // what each position sends in this cycle
  // The second flit of its stage register, or without those, the flit that the position receives.
  Flits behind_;
  PlaneArray<std::uint32_t> ready_;      // not zero where a position takes its flit
  PlaneArray<std::uint32_t> registers_;  // of each switch, at its upper position
  // Room for the work on one rank: the labels of its flits, and a list of its lanes.
  PlaneArray<std::uint32_t> labels_;
  PlaneArray<std::uint32_t> tails_;
  SwitchSources<Words> sources_;
  StagedProbe probe_;
};

std::unique_ptr<Backend> make_switches(const SwitchFabric& fabric) {
  if (fabric.hardware().broadcast) return std::make_unique<FastSwitches<3>>(fabric);
  return std::make_unique<FastSwitches<2>>(fabric);
}

}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::detail {

HWY_EXPORT(make_switches);

std::unique_ptr<Backend> make_fast_switches(const SwitchFabric& fabric,
                                            const hwy::ChosenTarget& target) {
  constexpr std::uint32_t kTagBits = 32;
  if (fabric.staged().columns() > kTagBits) {
    throw InputError("{}: {} stages are over the simulator's limit of {}; use a smaller network",
                     fabric.topology().name, fabric.staged().columns(), kTagBits);
  }
  return entry_for(target, HWY_DISPATCH_TABLE(make_switches))(fabric);
}

}  // namespace weft::detail
#endif
