#pragma once

#include <cstdint>
#include <vector>
#include <weft/topology/staged.hpp>

#include "sim/fast/lane_links.hpp"

namespace weft::detail {

/// Where the links of a staged network lie in planes of 32-bit lanes.
///
/// Planes have a *rank* for the inputs, one for each column and one for the outputs. In a rank all
/// even positions come first and then all odd ones, so that a lane is a switch. Flits are kept at
/// the position that sends them, and `ready` at the position that receives them.
class SwitchLaneMap {
 public:
  SwitchLaneMap(const StagedNetwork& network, std::size_t lanes);

  /// Lanes from the upper port of a switch to the lower; a power of two.
  std::size_t half() const { return half_; }
  std::size_t size() const { return index(ranks_, 0) + kMargin; }
  std::size_t index(std::size_t rank, std::uint32_t position) const {
    return kMargin + (2 * rank + position % 2) * half_ + position / 2;
  }
  /// The position at a lane, counted from the start of its rank.
  std::uint32_t position(std::size_t lane) const {
    return static_cast<std::uint32_t>(2 * (lane & (half_ - 1)) + (lane < half_ ? 0 : 1));
  }

  /// The flits that reach a rank, from 1 on: for each block of switches, the upper and then the
  /// lower.
  const LaneLinks& flits_into(std::size_t rank) const { return forward_[rank - 1]; }
  /// In the same order, the `ready` that comes back to any rank but the last.
  const LaneLinks& ready_into(std::size_t rank) const { return backward_[rank]; }

 private:
  static constexpr std::size_t kMargin = LaneLinks::kMargin / sizeof(std::uint32_t);

  LaneLinks links_to(std::size_t rank, const Permutation& peers) const;

  std::size_t lanes_;
  std::size_t half_;
  std::size_t ranks_;
  std::vector<LaneLinks> forward_;
  std::vector<LaneLinks> backward_;
};

}  // namespace weft::detail
