#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>
#include <weft/base/random.hpp>

namespace weft::detail {

/// Draws an index with a chance in proportion to its weight.
class WeightedChoice {
 public:
  void add(double weight) { sums_.push_back(total() + weight); }

  double total() const { return sums_.empty() ? 0 : sums_.back(); }
  double share(std::size_t index) const {
    return (sums_[index] - (index == 0 ? 0 : sums_[index - 1])) / total();
  }

  /// The total must be above 0. With one index, it uses no random number.
  std::size_t draw(Random& random) const {
    if (sums_.size() == 1) return 0;
    return std::lower_bound(sums_.begin(), sums_.end(), random.unit() * total()) - sums_.begin();
  }

 private:
  std::vector<double> sums_;
};

}  // namespace weft::detail
