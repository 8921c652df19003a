#include "sim/measure/statistics.hpp"

#include <bit>
#include <cmath>
#include <numeric>

namespace weft::detail {
namespace {

double mean_of(std::span<const double> samples) {
  return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

double squares_about(std::span<const double> samples, double centre) {
  double squares = 0;
  for (const double sample : samples) squares += (sample - centre) * (sample - centre);
  return squares;
}

}  // namespace

std::size_t Histogram::coarse_bin(std::uint64_t value) {
  const auto shift = static_cast<std::size_t>(std::bit_width(value / kExact));
  return shift * (kExact / 2) + (value >> shift);
}

std::uint64_t Histogram::least_in(std::size_t bin) {
  const std::size_t shift = bin < kExact ? 0 : bin / (kExact / 2) - 1;
  return (bin - shift * (kExact / 2)) << shift;
}

std::uint64_t Histogram::quantile(double share) const {
  const double wanted = share * static_cast<double>(std::accumulate(counts_.begin(), counts_.end(),
                                                                    std::uint64_t{0}));
  std::uint64_t seen = 0;
  for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
    seen += counts_[bin];
    if (seen > 0 && static_cast<double>(seen) >= wanted) return least_in(bin);
  }
  return 0;
}

std::vector<std::uint64_t> Histogram::in_bins_of(std::uint64_t width) const {
  const std::uint64_t least = quantile(0);
  std::vector<std::uint64_t> counts;
  for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
    if (counts_[bin] == 0) continue;
    counts.resize((least_in(bin) - least) / width + 1);
    counts.back() += counts_[bin];
  }
  return counts;
}

double variance_of(std::span<const double> samples) {
  return squares_about(samples, mean_of(samples)) / static_cast<double>(samples.size() - 1);
}

// That of a first-order autoregression with the series' own correlation, which a short series
// understates by about (1 + 3 r) / n.
double long_run_variance(std::span<const double> series) {
  constexpr double kMostCorrelation = 0.97;
  const double mean = mean_of(series);
  const double squares = squares_about(series, mean);
  if (squares == 0) return 0;
  double products = 0;
  for (std::size_t i = 1; i < series.size(); ++i)
    products += (series[i - 1] - mean) * (series[i] - mean);
  const double seen = products / squares;
  const double correlation =
      std::clamp(seen + (1 + 3 * seen) / static_cast<double>(series.size()), 0.0, kMostCorrelation);
  return variance_of(series) * (1 + correlation) / (1 - correlation);
}

double confidence_half_width(std::span<const double> samples, double least_variance) {
  const auto count = static_cast<double>(samples.size());
  // The first terms of the expansion of t about the normal quantile.
  const double freedom = count - 1;
  const double t = 1.95996 + 2.37227 / freedom + 2.8225 / (freedom * freedom);
  return t * std::sqrt(std::max(variance_of(samples), least_variance) / count);
}

bool starts_differently(std::span<const double> samples, std::size_t count) {
  constexpr double kErrors = 3;
  const auto start = samples.first(count);
  const auto rest = samples.subspan(count);
  const double variance =
      (squares_about(start, mean_of(start)) + squares_about(rest, mean_of(rest))) /
      static_cast<double>(samples.size() - 2);
  const double error = std::sqrt(variance / static_cast<double>(start.size()) +
                                 variance / static_cast<double>(rest.size()));
  return std::abs(mean_of(start) - mean_of(rest)) > kErrors * error;
}

double fairness_index(std::span<const double> shares) {
  const double squares = squares_about(shares, 0);
  const double mean = mean_of(shares);
  return squares == 0 ? 1
                      : std::min(1.0, mean * mean * static_cast<double>(shares.size()) / squares);
}

}  // namespace weft::detail
