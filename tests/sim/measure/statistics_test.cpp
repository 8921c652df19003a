#include "sim/measure/statistics.hpp"

#include <cmath>

#include "support/support.hpp"

namespace weft::test {
namespace {

TEST(Statistics, QuantilesMatchASortedList) {
  Random random(1);
  Histogram histogram;
  std::vector<std::uint64_t> values(1000);
  for (std::uint64_t& value : values)
    histogram.add(value = random.next() >> (24 + random.below(40)));
  std::sort(values.begin(), values.end());
  for (const std::size_t rank : {1, 125, 250, 500, 750, 1000}) {
    const std::uint64_t exact = values[rank - 1];
    EXPECT_LE(exact - histogram.quantile(static_cast<double>(rank) / 1000),
              exact < 4096 ? 0 : exact / 2048);
  }
}

TEST(Statistics, TheIntervalUsesStudentsT) {
  std::vector<double> samples(16, 1.0);
  std::fill_n(samples.begin(), 8, -1.0);
  EXPECT_NEAR(confidence_half_width(samples), 2.131 / std::sqrt(15.0), 0.001);
}

// x' = r x + e has a long-run variance of var(e) / (1 - r)^2.
TEST(Statistics, TheLongRunVarianceIsThatOfAnAutoregression) {
  Random random(1);
  for (const double memory : {0.0, 0.5, 0.8}) {
    std::vector<double> series{0};
    while (series.size() < 100'000) series.push_back(memory * series.back() + random.unit());
    EXPECT_NEAR(long_run_variance(series) * 12 * std::pow(1 - memory, 2), 1, 0.05) << memory;
  }
}

}  // namespace
}  // namespace weft::test
