// The control logic of the exchange switch (docs/timing.md), for as many switches as a vector has
// lanes. Highway includes this file once for each instruction set.
#if defined(WEFT_SWITCH_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_SWITCH_LANES_INL
#undef WEFT_SWITCH_LANES_INL
#else
#define WEFT_SWITCH_LANES_INL
#endif

#include <hwy/highway.h>

#include "hardware/switch_mode.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// One cycle of a block of switches. Values are *pairs*: bit 0 is about the upper port and bit 1
/// about the lower, so each operation serves both.
template <class D>
class SwitchLanes {
 public:
  using Vec = hn::Vec<D>;
  using Mask = hn::Mask<D>;

  /// `registers` comes from the last `commit`, or from switch_registers() after reset.
  HWY_INLINE SwitchLanes(SwitchMode mode, Vec registers)
      : locked_(pair_at<0>(registers)),
        winner_(pair_at<2>(registers)),
        done_(pair_at<4>(registers)),
        dropping_(pair_at<6>(registers)),
        mode_(mode) {}

  /// The arguments are pairs of inputs.
  HWY_INLINE void arbitrate(Vec valid, Vec tag_bits, Vec mask_bits) {
    valid_ = valid;
    if (mode_.self_routing) {
      const Vec bidding = hn::AndNot(dropping_, valid);
      const Vec to_lower = hn::Xor(tag_bits, all(mode_.xor_tag ? kLower : 0));
      upper_wants_ = wanted_outputs(kUpper, bidding, to_lower, mask_bits);
      lower_wants_ = wanted_outputs(kLower, bidding, to_lower, mask_bits);
      const Vec by_turn = hn::AndNot(hn::And(upper_wants_, winner_), lower_wants_);
      select_ = blend(locked_, winner_, by_turn);
    } else {
      select_ = winner_;
      upper_wants_ = hn::AndNot(select_, spread(valid, kUpper));
      lower_wants_ = hn::And(select_, spread(valid, kLower));
    }
    granted_ = blend(select_, lower_wants_, upper_wants_);
  }

  /// Takes the pair of outputs that are ready, and gives the pair of inputs that move.
  HWY_INLINE Vec respond(Vec ready) {
    taken_ = hn::Or(ready, done_);
    drops_ = hn::Zero(D());
    if (mode_.drop) {
      const Vec lost =
          pair_of_any(hn::And(upper_wants_, select_), hn::AndNot(select_, lower_wants_));
      drops_ = hn::And(valid_, hn::Or(dropping_, lost));
    } else if (!mode_.self_routing) {
      drops_ = hn::AndNot(pair_of_any(upper_wants_, lower_wants_), valid_);
    }
    const Vec waiting = pair_of_any(hn::AndNot(hn::AndNot(select_, taken_), upper_wants_),
                                    hn::AndNot(hn::And(select_, taken_), lower_wants_));
    moves_ = hn::Or(drops_, hn::AndNot(waiting, valid_));
    return moves_;
  }

  /// Takes the pair of inputs that hold a tail, and gives the registers of the next cycle.
  HWY_INLINE Vec commit(Vec last) const {
    const Vec locked = blend(granted_, hn::Not(at_outputs(hn::And(moves_, last))), locked_);
    const Vec winner = blend(granted_, select_, winner_);
    const Vec done = hn::AndNot(at_outputs(moves_), hn::And(granted_, taken_));
    const Vec dropping =
        mode_.drop ? blend(valid_, hn::AndNot(last, drops_), dropping_) : dropping_;
    return hn::Or(hn::Or(locked, hn::ShiftLeft<2>(winner)),
                  hn::Or(hn::ShiftLeft<4>(done), hn::ShiftLeft<6>(dropping)));
  }

  /// Pairs of outputs: those that take the lower input, those whose input wants them, the valid
  /// ones.
  HWY_INLINE Vec select() const { return select_; }
  HWY_INLINE Vec granted() const { return granted_; }
  HWY_INLINE Vec valid() const { return hn::AndNot(done_, granted_); }
  /// The pair of inputs whose flit is dropped.
  HWY_INLINE Vec drops() const { return drops_; }

  /// The pair that says which of two values are not zero.
  static HWY_INLINE Vec pair_of_any(Vec upper, Vec lower) {
    return hn::Or(hn::Min(upper, all(1)), hn::ShiftLeft<1>(hn::Min(lower, all(1))));
  }

 private:
  static constexpr std::uint32_t kUpper = 1;
  static constexpr std::uint32_t kLower = 2;
  static constexpr std::uint32_t kBoth = 3;

  static HWY_INLINE Vec wanted_outputs(std::uint32_t input, Vec bidding, Vec to_lower,
                                       Vec mask_bits) {
    const Vec routed = hn::IfThenElse(hn::TestBit(to_lower, all(input)), all(kLower), all(kUpper));
    return hn::And(spread(bidding, input), hn::Or(routed, spread(mask_bits, input)));
  }

  // Carries a pair of inputs through the switch.
  HWY_INLINE Vec at_outputs(Vec inputs) const {
    return blend(select_, spread(inputs, kLower), spread(inputs, kUpper));
  }

  static HWY_INLINE Vec all(std::uint32_t value) { return hn::Set(D(), value); }
  static HWY_INLINE Vec blend(Vec bits, Vec yes, Vec no) {
    return hn::Or(hn::And(bits, yes), hn::AndNot(bits, no));
  }
  static HWY_INLINE Vec spread(Vec pair, std::uint32_t port) {
    return hn::IfThenElseZero(hn::TestBit(pair, all(port)), all(kBoth));
  }
  template <int Bit>
  static HWY_INLINE Vec pair_at(Vec registers) {
    return hn::And(hn::ShiftRight<Bit>(registers), all(kBoth));
  }

  Vec select_, granted_, upper_wants_, lower_wants_, valid_, taken_, drops_, moves_;
  Vec locked_, winner_, done_, dropping_;
  SwitchMode mode_;
};

}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
