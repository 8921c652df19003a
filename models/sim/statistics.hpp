#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace weft {

/// Counts of whole numbers in bounded memory: exact below 4,096, and to 1 part in 2,048 above.
class Histogram {
 public:
  void add(std::uint64_t value) {
    const std::size_t bin = value < kExact ? value : coarse_bin(value);
    if (bin >= counts_.size()) counts_.resize(2 * bin + 1);
    ++counts_[bin];
  }

  /// The least value that at least `share` of the values do not exceed, or 0 if there are none.
  std::uint64_t quantile(double share) const;

 private:
  static constexpr std::uint64_t kExact = 4096;

  static std::size_t coarse_bin(std::uint64_t value);

  std::vector<std::uint64_t> counts_;
};

/// The half-width of the 95% confidence interval of the mean of independent samples, by Student's
/// t. It is meant for 8 samples or more.
double confidence_half_width(std::span<const double> samples);

}  // namespace weft
