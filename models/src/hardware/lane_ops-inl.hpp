// Short names for what the router's rules do to vectors. Highway includes this file once for each
// instruction set.
#if defined(WEFT_LANE_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_LANE_OPS_INL
#undef WEFT_LANE_OPS_INL
#else
#define WEFT_LANE_OPS_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class D>
struct LaneOps {
  using Vec = hn::Vec<D>;

  /// The same value in every lane.
  static HWY_INLINE Vec all(std::size_t value) {
    return hn::Set(D(), static_cast<hn::TFromD<D>>(value));
  }
  static HWY_INLINE hn::Mask<D> is_zero(Vec value) { return hn::Eq(value, hn::Zero(D())); }
  /// Of one bit: that bit and all above it.
  static HWY_INLINE Vec negated(Vec value) { return hn::Sub(hn::Zero(D()), value); }
  static HWY_INLINE Vec lowest_bit(Vec set) { return hn::And(set, negated(set)); }
};

}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
