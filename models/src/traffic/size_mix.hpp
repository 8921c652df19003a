#pragma once

#include <cstdint>
#include <vector>
#include <weft/traffic/workload.hpp>

#include "traffic/weighted_choice.hpp"

namespace weft::detail {

/// The sizes of synthetic packets, ready to draw from.
class SizeMix {
 public:
  explicit SizeMix(const std::vector<PacketSize>& sizes) {
    for (const PacketSize& size : sizes) {
      flits_.push_back(size.flits);
      choice_.add(size.weight);
    }
  }

  const std::vector<std::uint32_t>& flits() const { return flits_; }
  std::uint32_t longest() const { return *std::max_element(flits_.begin(), flits_.end()); }
  /// A place in `flits()`.
  std::size_t draw(Random& random) const { return choice_.draw(random); }

  /// The mean of one value for each size, or of one for all.
  double mean(const std::vector<std::uint32_t>& values) const {
    double sum = 0;
    for (std::size_t i = 0; i < flits_.size() && !values.empty(); ++i)
      sum += choice_.share(i) * values[i % values.size()];
    return sum;
  }

 private:
  std::vector<std::uint32_t> flits_;
  WeightedChoice choice_;
};

}  // namespace weft::detail
