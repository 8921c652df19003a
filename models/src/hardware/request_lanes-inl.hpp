// The router's rules for a request (docs/timing.md), for as many queues as a vector has lanes.
// Highway includes this file once for each instruction set.
#if defined(WEFT_REQUEST_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_REQUEST_LANES_INL
#undef WEFT_REQUEST_LANES_INL
#else
#define WEFT_REQUEST_LANES_INL
#endif

#include <hwy/highway.h>

#include "hardware/lane_ops-inl.hpp"
#include "hardware/router_layout.hpp"
#include "hardware/router_mode.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {

/// Which output the front flit of a queue asks for, and which VCs it could take there. The callers
/// keep the state, and pass functions that read it. `Plain` leaves adaptive routing out.
template <class D, bool Plain>
class RequestLanes : LaneOps<D> {
  using LaneOps<D>::all;
  using LaneOps<D>::is_zero;

 public:
  using Vec = hn::Vec<D>;
  using Mask = hn::Mask<D>;

  /// An output as requests see it. All but `spent` are sets of its VCs.
  struct Output {
    Vec has_credit;
    Vec open;   ///< with a credit and not busy
    Vec empty;  ///< with every credit and not busy
    Vec spent;  ///< the credits that it lacks, over all its VCs
  };

  struct Request {
    Vec port;
    Vec allowed;  ///< by the route of a head, or the VC that the packet holds
    Vec usable;   ///< those of `allowed` that it could take in this cycle
  };

  /// `spent_of(vc)` gives the credits that a VC lacks.
  template <class SpentOf>
  static HWY_INLINE Output survey(const RouterMode& mode, std::size_t vcs, Vec busy,
                                  SpentOf spent_of) {
    const Vec zero = hn::Zero(D());
    Output found{zero, zero, zero, zero};
    for (std::size_t vc = 0; vc < vcs; ++vc) {
      const Vec spent = spent_of(vc);
      found.has_credit = hn::Or(found.has_credit,
                                hn::IfThenZeroElse(hn::Eq(spent, all(mode.depth)), all(1U << vc)));
      if (Plain || !mode.adaptive) continue;
      found.empty = hn::Or(found.empty, hn::IfThenElseZero(is_zero(spent), all(1U << vc)));
      found.spent = hn::Add(found.spent, spent);
    }
    found.open = hn::AndNot(busy, found.has_credit);
    found.empty = hn::AndNot(busy, found.empty);
    return found;
  }

  /// `held_vc` is zero for a head, whose route is `head(HeadField)`. `output_at(port)` gives the
  /// survey of each lane's port.
  template <class HeadOf, class OutputAt>
  static HWY_INLINE Request of_front(const RouterMode& mode, Vec held_port, Vec held_vc,
                                     HeadOf head, OutputAt output_at) {
    Vec head_port = head(HeadField::port);
    Vec head_vcs = head(HeadField::vcs);
    if (!Plain && mode.adaptive) choose_adaptively(mode, head, output_at, head_port, head_vcs);
    const Mask is_head = is_zero(held_vc);
    const Vec port = hn::IfThenElse(is_head, head_port, held_port);
    const Output output = output_at(port);
    return {port, hn::IfThenElse(is_head, head_vcs, held_vc),
            hn::IfThenElse(is_head, hn::And(output.open, head_vcs),
                           hn::And(output.has_credit, held_vc))};
  }

 private:
  template <class HeadOf, class OutputAt>
  static HWY_INLINE void choose_adaptively(const RouterMode& mode, HeadOf head, OutputAt output_at,
                                           Vec& port, Vec& allowed) {
    const Output first = output_at(port);
    const Vec second_port = head(HeadField::second_port);
    const Output second = output_at(second_port);
    Vec cost = second.spent;
    if (mode.weighs_detour) {
      // When both hops leave by one port, comparing it with itself would never detour.
      cost = hn::IfThenElse(
          hn::Eq(port, second_port), all(mode.depth / 2),
          hn::SaturatedAdd(hn::SaturatedAdd(cost, cost), all(RouterMode::kDetourMargin)));
    }
    const Mask takes_second = hn::Gt(first.spent, cost);
    port = hn::IfThenElse(takes_second, second_port, port);
    allowed = hn::IfThenElse(takes_second, head(HeadField::second_vcs), allowed);
    if (!mode.has_escape) return;
    allowed = hn::And(allowed, hn::IfThenElse(takes_second, second.empty, first.empty));
    port = hn::IfThenElse(is_zero(allowed), head(HeadField::escape_port), port);
    allowed = hn::IfThenElse(is_zero(allowed), head(HeadField::escape_vcs), allowed);
  }
};

}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
