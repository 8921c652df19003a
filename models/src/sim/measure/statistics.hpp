#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace weft::detail {

/// Adds each of `more` to the sum in its place.
template <typename Sum>
void add_each(std::vector<Sum>& sums, const std::vector<Sum>& more) {
  sums.resize(std::max(sums.size(), more.size()));
  for (std::size_t i = 0; i < more.size(); ++i) sums[i] += more[i];
}

/// Counts of whole numbers in bounded memory: exact below 4,096, and to 1 part in 2,048 above.
class Histogram {
 public:
  void add(std::uint64_t value) {
    const std::size_t bin = value < kExact ? value : coarse_bin(value);
    if (bin >= counts_.size()) [[unlikely]]
      counts_.resize(2 * bin + 1);
    ++counts_[bin];
  }

  Histogram& operator+=(const Histogram& other) {
    add_each(counts_, other.counts_);
    return *this;
  }

  /// The least value that at least `share` of the values do not exceed, or 0 if there are none.
  std::uint64_t quantile(double share) const;

  /// The counts in bins of one width, from the least value to the greatest.
  std::vector<std::uint64_t> in_bins_of(std::uint64_t width) const;

 private:
  static constexpr std::uint64_t kExact = 4096;

  static std::size_t coarse_bin(std::uint64_t value);
  static std::uint64_t least_in(std::size_t bin);

  std::vector<std::uint64_t> counts_;
};

/// Of a sample, with n - 1.
double variance_of(std::span<const double> samples);

/// The variance of the mean of a series times its length. Each sample may depend on the one before,
/// and the result is never less than that for independent samples.
double long_run_variance(std::span<const double> series);

/// The half-width of the 95% confidence interval of the mean of independent samples, by Student's
/// t. It is meant for 8 samples or more.
double confidence_half_width(std::span<const double> samples, double least_variance = 0);

/// Whether the first `count` samples have a mean of their own: one over three standard errors from
/// that of the rest.
bool starts_differently(std::span<const double> samples, std::size_t count);

/// Jain's index: 1 if all are equal, and 1/n if one has everything.
double fairness_index(std::span<const double> shares);

}  // namespace weft::detail
