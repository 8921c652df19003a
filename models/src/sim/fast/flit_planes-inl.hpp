// The flits of the fast network of exchange switches, a lane for each. Highway includes this file
// once for each instruction set.
#if defined(WEFT_FLIT_PLANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_FLIT_PLANES_INL
#undef WEFT_FLIT_PLANES_INL
#else
#define WEFT_FLIT_PLANES_INL
#endif

#include <hwy/highway.h>

#include "hardware/lane_ops-inl.hpp"
#include "sim/fast/awake_switches.hpp"
#include "sim/fast/lanes-inl.hpp"
#include "sim/fast/plane_array.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::HWY_NAMESPACE {

using SwitchTag = hn::ScalableTag<std::uint32_t>;

// The words of a flit. The label is twice the packet's handle, plus 1 on a tail; 0 is no flit.
constexpr std::size_t kLabel = 0;
constexpr std::size_t kTag = 1;
constexpr std::size_t kMask = 2;

/// A flit for each position of a SwitchLaneMap, as an array for each of its `Words`.
template <std::size_t Words>
class FlitPlanes {
  using D = SwitchTag;

 public:
  struct Vector {
    hn::Vec<D> words[Words];
  };

  explicit FlitPlanes(std::size_t size) : size_(size), storage_(Words * size) {}

  std::uint32_t* word(std::size_t word) const { return storage_.data() + word * size_; }

  HWY_INLINE Vector load(std::size_t index) const {
    Vector flit;
    for (std::size_t w = 0; w < Words; ++w) flit.words[w] = hn::Load(D(), word(w) + index);
    return flit;
  }

  HWY_INLINE void store(std::size_t index, const Vector& flit) const {
    for (std::size_t w = 0; w < Words; ++w) hn::Store(flit.words[w], D(), word(w) + index);
  }

  /// The flits that the next vector of links carries from here.
  HWY_INLINE Vector read(LinkReader<D>& links) const {
    const std::uint32_t* senders[Words];
    for (std::size_t w = 0; w < Words; ++w) senders[w] = word(w);
    Vector flit;
    links.next<Words>(senders, flit.words);
    return flit;
  }

  static HWY_INLINE Vector choose(hn::Mask<D> lanes, const Vector& yes, const Vector& no) {
    Vector flit;
    for (std::size_t w = 0; w < Words; ++w)
      flit.words[w] = hn::IfThenElse(lanes, yes.words[w], no.words[w]);
    return flit;
  }

 private:
  std::size_t size_;
  PlaneArray<std::uint32_t> storage_;
};

/// Points a reader at the links of a block. While all blocks run, it is there already.
HWY_INLINE void seek_block(LinkReader<SwitchTag>& reader, const LaneLinks& links,
                           const AwakeSwitches& awake, std::size_t block) {
  if (HWY_UNLIKELY(awake.watches())) reader.seek(links, 2 * block);
}

}  // namespace weft::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
