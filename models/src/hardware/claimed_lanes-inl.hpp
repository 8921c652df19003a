// Gathers the claims of heads by output (docs/timing.md). Highway includes this file once for each
// instruction set.
#if defined(WEFT_CLAIMED_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_CLAIMED_LANES_INL
#undef WEFT_CLAIMED_LANES_INL
#else
#define WEFT_CLAIMED_LANES_INL
#endif

#include <array>

#include "hardware/lane_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {

/// For each output of a block of routers, the VCs that any head claims. Call `clear`, then `add`
/// for each queue, and then read `at`.
template <class D, class Shape, bool Packed = Shape::kFixed>
class ClaimedLanes : LaneOps<D> {
  using Vec = hn::Vec<D>;
  using Lane = hn::TFromD<D>;
  static constexpr std::size_t kLanes = hn::MaxLanes(D());

 public:
  HWY_INLINE void clear(std::size_t outputs) {
    outputs_ = outputs;
    for (std::size_t output = 0; output < outputs; ++output)
      hn::Store(hn::Zero(D()), D(), claimed_ + output * kLanes);
  }

  HWY_INLINE void add(Vec port, Vec claims) {
    if constexpr (kLanes == 1 || Shape::kPortsInLanes) {
      HWY_ALIGN Lane ports[kLanes];
      HWY_ALIGN Lane vcs[kLanes];
      hn::Store(port, D(), ports);
      hn::Store(claims, D(), vcs);
      for (std::size_t lane = 0; lane < kLanes; ++lane) claimed_[ports[lane]] |= vcs[lane];
    } else {
      for (std::size_t output = 0; output < outputs_; ++output) {
        hn::Store(hn::Or(at(output), hn::IfThenElseZero(hn::Eq(port, this->all(output)), claims)),
                  D(), claimed_ + output * kLanes);
      }
    }
  }

  HWY_INLINE Vec at(std::size_t output) const { return hn::Load(D(), claimed_ + output * kLanes); }

 private:
  HWY_ALIGN Lane claimed_[Shape::kMaxPorts * kLanes];
  std::size_t outputs_ = 0;
};

/// A fixed shape packs the sets of several outputs into each byte, and looks up where a port's lie.
template <class D, class Shape>
class ClaimedLanes<D, Shape, true> : LaneOps<D> {
  using Vec = hn::Vec<D>;
  static constexpr std::size_t kVcs = Shape::vcs();
  static constexpr std::size_t kAllVcs = (1U << kVcs) - 1;
  static constexpr std::size_t kInAByte = 8 / kVcs;
  static constexpr std::size_t kBytes = (Shape::ports() + kInAByte - 1) / kInAByte;
  static_assert(8 % kVcs == 0 && Shape::ports() <= 16);

  // For each byte and port, the bits that the port has there.
  alignas(16) static constexpr auto kFields = [] {
    std::array<std::array<std::uint8_t, 16>, kBytes> fields{};
    for (std::size_t port = 0; port < Shape::ports(); ++port)
      fields[port / kInAByte][port] = kAllVcs << (port % kInAByte * kVcs);
    return fields;
  }();

 public:
  HWY_INLINE void clear(std::size_t /*outputs*/) {
    for (Vec& byte : bytes_) byte = hn::Zero(D());
  }

  HWY_INLINE void add(Vec port, Vec claims) {
    // The product repeats the set in each field. It fits a byte, so wider lanes can compute it.
    const hn::Repartition<std::uint16_t, D> wide;
    const Vec repeated = hn::BitCast(
        D(), hn::Mul(hn::BitCast(wide, claims), hn::Set(wide, std::uint16_t{255 / kAllVcs})));
    for (std::size_t byte = 0; byte < kBytes; ++byte) {
      bytes_[byte] =
          hn::OrAnd(bytes_[byte], repeated,
                    hn::TableLookupBytes(hn::LoadDup128(D(), kFields[byte].data()), port));
    }
  }

  HWY_INLINE Vec at(std::size_t output) const {
    return hn::And(hn::ShiftRightSame(bytes_[output / kInAByte], output % kInAByte * kVcs),
                   this->all(kAllVcs));
  }

 private:
  Vec bytes_[kBytes];
};

}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
