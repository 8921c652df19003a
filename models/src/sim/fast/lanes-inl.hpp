// Moving data between lanes, and from lanes to lists. Highway includes this file once for each
// instruction set.
#if defined(WEFT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_LANES_INL
#undef WEFT_LANES_INL
#else
#define WEFT_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "sim/fast/lane_links.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Reads the input vectors of a LaneLinks in the order in which they were added. The senders'
/// planes may be a ring of past cycles that starts at `rotation`.
template <class D>
class LinkReader {
 public:
  using Lane = hn::TFromD<D>;

  HWY_INLINE explicit LinkReader(const LaneLinks& links, std::uint32_t rotation = 0,
                                 std::uint32_t ring_bytes = 0, std::size_t first_term = 0)
      : term_(links.terms() + first_term),
        shuffles_(links.shuffles()),
        rotation_(rotation),
        ring_bytes_(ring_bytes) {}

  HWY_INLINE void seek(const LaneLinks& links, std::size_t vector) {
    term_ = links.terms() + links.first_term(vector);
  }

  /// Reads the next vector from each of `Count` sets of planes that are wired alike.
  template <std::size_t Count>
  HWY_INLINE void next(const Lane* const* senders, hn::Vec<D>* vectors) {
    for (std::size_t i = 0; i < Count; ++i) vectors[i] = hn::Zero(D());
    LaneLinks::Term term{};
    do {
      term = *term_++;
      const std::size_t offset = offset_of(term);
      const auto shuffle =
          hn::LoadU(D(), reinterpret_cast<const Lane*>(shuffles_ + (term.shuffle & ~1U)));
      for (std::size_t i = 0; i < Count; ++i) {
        vectors[i] = hn::Or(vectors[i], shuffled(hn::LoadU(D(), senders[i] + offset), shuffle));
      }
    } while ((term.shuffle & 1) == 0);
  }

  HWY_INLINE hn::Vec<D> next(const Lane* senders) {
    hn::Vec<D> vector;
    next<1>(&senders, &vector);
    return vector;
  }

  /// Asks the cache for what the next `terms` will load.
  HWY_INLINE void prefetch(const Lane* senders, std::size_t terms) const {
    for (std::size_t i = 0; i < terms; ++i)
      __builtin_prefetch(senders + offset_of(term_[i]) + hn::Lanes(D()) - 1);
  }

 private:
  HWY_INLINE std::size_t offset_of(LaneLinks::Term term) const {
    const std::uint32_t turned = term.offset + rotation_;
    return HWY_MIN(turned, turned - ring_bytes_) / sizeof(Lane);
  }

  static HWY_INLINE hn::Vec<D> shuffled(hn::Vec<D> bytes, hn::Vec<D> shuffle) {
    // One lane is either kept whole or cleared, which Highway would do a byte at a time.
    if constexpr (hn::MaxLanes(D()) == 1)
      return hn::IfThenZeroElse(hn::TestBit(shuffle, hn::Set(D(), Lane{0x80})), bytes);
    return hn::TableLookupBytesOr0(bytes, shuffle);
  }

  const LaneLinks::Term* term_;
  const std::uint8_t* shuffles_;
  std::uint32_t rotation_;
  std::uint32_t ring_bytes_;
};

/// For each byte, the numbers of its set bits.
inline constexpr auto kSetBits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    for (std::uint8_t bit = 0, count = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][count++] = bit;
    }
  }
  return table;
}();

/// How far `list_lanes` may write past the end of its list.
constexpr std::size_t kListSlack = 64;

/// Appends `first` + lane for each lane of the mask, without a branch, and returns the new end.
template <class D>
HWY_INLINE std::uint32_t* list_lanes(D d, hn::Mask<D> lanes, std::size_t first,
                                     std::uint32_t* list) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(d, lanes, reinterpret_cast<std::uint8_t*>(&bits));
  // Only AVX-512 has an instruction for this. Highway's stand-in copies a table on every call.
  constexpr bool kCompresses = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;
  const hn::CappedTag<std::uint32_t, kCompresses ? 16 : 8> wide;
  const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
  for (std::size_t lane = 0; lane < hn::Lanes(d); lane += hn::Lanes(wide)) {
    const std::uint64_t part = bits >> lane & ((std::uint64_t{1} << hn::Lanes(wide)) - 1);
    const auto base = hn::Set(wide, static_cast<std::uint32_t>(first + lane));
    if constexpr (kCompresses) {
      hn::StoreU(hn::Add(base, hn::CompressBits(hn::Iota(wide, 0),
                                                reinterpret_cast<const std::uint8_t*>(&part))),
                 wide, list);
    } else {
      hn::StoreU(hn::Add(base, hn::PromoteTo(wide, hn::LoadU(narrow, kSetBits[part].data()))), wide,
                 list);
    }
    list += hwy::PopCount(part);
  }
  return list;
}

}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
