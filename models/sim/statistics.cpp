#include <bit>
#include <cmath>
#include <numeric>
#include <weft/sim/statistics.hpp>

namespace weft {

std::size_t Histogram::coarse_bin(std::uint64_t value) {
  const auto shift = static_cast<std::size_t>(std::bit_width(value / kExact));
  return shift * (kExact / 2) + (value >> shift);
}

std::uint64_t Histogram::quantile(double share) const {
  const double wanted = share * static_cast<double>(std::accumulate(counts_.begin(), counts_.end(),
                                                                    std::uint64_t{0}));
  std::uint64_t seen = 0;
  for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
    seen += counts_[bin];
    if (seen == 0 || static_cast<double>(seen) < wanted) continue;
    const std::size_t shift = bin < kExact ? 0 : bin / (kExact / 2) - 1;
    return (bin - shift * (kExact / 2)) << shift;
  }
  return 0;
}

double confidence_half_width(std::span<const double> samples) {
  const auto count = static_cast<double>(samples.size());
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  // The first terms of the expansion of t about the normal quantile.
  const double freedom = count - 1;
  const double t = 1.95996 + 2.37227 / freedom + 2.8225 / (freedom * freedom);
  return t * std::sqrt(squares / freedom / count);
}

}  // namespace weft
