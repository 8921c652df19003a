// The terminals of the fast router network, a lane for each. Their sources never pause and their
// sinks never stall. Highway includes this file once for each instruction set.
#if defined(WEFT_TERMINAL_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_TERMINAL_LANES_INL
#undef WEFT_TERMINAL_LANES_INL
#else
#define WEFT_TERMINAL_LANES_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class D>
class TerminalLanes {
 public:
  using Lane = hn::TFromD<D>;
  using Vec = hn::Vec<D>;
  using Mask = hn::Mask<D>;

  struct Injected {
    Vec vc;  ///< one-hot, or zero
    Mask is_head;
  };

  /// All planes are zero after reset.
  static constexpr std::size_t planes(std::size_t vcs) { return kVcPlanes + 2 * vcs; }

  HWY_INLINE TerminalLanes(Lane* state, std::size_t vcs) : state_(state), vcs_(vcs) {}

  /// `next_flits` is the length of the first packet that has not started, or zero.
  HWY_INLINE Injected inject(Vec credit, Vec next_flits, Lane depth) {
    const Vec before = load(kFlitsLeft);
    const Mask starting = hn::Eq(before, all(0));
    const Vec left = hn::IfThenElse(starting, next_flits, before);
    const Vec current = load(kCurrentVc);
    const Vec bidding = hn::IfThenElse(hn::Eq(left, all(0)), all(vcs_), current);
    Vec sent = all(0);
    for (std::size_t vc = 0; vc < vcs_; ++vc) {
      const Vec spent =
          hn::Add(load(spent_plane(vc)), hn::VecFromMask(D(), hn::Eq(credit, all(1U << vc))));
      const Mask sends = hn::AndNot(hn::Eq(spent, all(depth)), hn::Eq(bidding, all(vc)));
      store(spent_plane(vc), hn::Sub(spent, hn::VecFromMask(D(), sends)));
      sent = hn::IfThenElse(sends, all(1U << vc), sent);
    }
    const Mask idle = hn::Eq(sent, all(0));
    store(kFlitsLeft, hn::IfThenElse(idle, before, hn::Sub(left, all(1))));
    const Vec stepped =
        hn::Sub(current, hn::VecFromMask(D(), hn::AndNot(idle, hn::Eq(left, all(1)))));
    store(kCurrentVc, hn::IfThenZeroElse(hn::Eq(stepped, all(vcs_)), stepped));
    return {sent, hn::AndNot(idle, starting)};
  }

  /// Takes a flit, as a one-hot VC or zero, and gives the lanes in which it is a tail.
  /// `packet_flits` has a plane for each VC with the length of its first packet.
  HWY_INLINE Mask eject(Vec flit, const Lane* packet_flits) {
    Mask tails = hn::FirstN(D(), 0);
    for (std::size_t vc = 0; vc < vcs_; ++vc) {
      const Mask arrives = hn::Eq(flit, all(1U << vc));
      const Vec received = hn::Sub(load(received_plane(vc)), hn::VecFromMask(D(), arrives));
      const Mask complete = hn::Eq(received, hn::Load(D(), packet_flits + vc * hn::Lanes(D())));
      store(received_plane(vc), hn::IfThenZeroElse(complete, received));
      tails = hn::Or(tails, hn::And(arrives, complete));
    }
    return tails;
  }

  /// Whether nothing can happen here until another packet comes. `waiting` have not started.
  HWY_INLINE bool is_quiet(Vec waiting, const Lane* packet_flits) const {
    Vec any = hn::Or(waiting, load(kFlitsLeft));
    for (std::size_t vc = 0; vc < vcs_; ++vc) {
      any = hn::Or(
          any, hn::Or(load(spent_plane(vc)), hn::Load(D(), packet_flits + vc * hn::Lanes(D()))));
    }
    return hn::AllTrue(D(), hn::Eq(any, all(0)));
  }

 private:
  static constexpr std::size_t kFlitsLeft = 0;
  static constexpr std::size_t kCurrentVc = 1;
  static constexpr std::size_t kVcPlanes = 2;

  static constexpr std::size_t spent_plane(std::size_t vc) { return kVcPlanes + 2 * vc; }
  static constexpr std::size_t received_plane(std::size_t vc) { return spent_plane(vc) + 1; }
  static HWY_INLINE Vec all(std::size_t value) { return hn::Set(D(), static_cast<Lane>(value)); }
  HWY_INLINE Vec load(std::size_t plane) const {
    return hn::Load(D(), state_ + plane * hn::Lanes(D()));
  }
  HWY_INLINE void store(std::size_t plane, Vec value) {
    hn::Store(value, D(), state_ + plane * hn::Lanes(D()));
  }

  Lane* state_;
  std::size_t vcs_;
};

}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
