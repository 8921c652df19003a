#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "traffic/source.hpp"

namespace weft::detail {

/// A row of a Noxim traffic table. It is active in the cycles t with on < t mod period < off.
struct RateFlow {
  Node source{};
  Node destination{};
  std::optional<double> rate;         ///< packets a cycle; by the workload's load unless given
  std::optional<double> repeat_rate;  ///< in the cycle after its source sent; `rate` unless given
  std::uint64_t on = 0;
  std::uint64_t off = TrafficSource::kNever;
  std::uint64_t period = TrafficSource::kNever;
};

/// Each node sends at most one packet a cycle, of the workload's sizes, by the rates of its active
/// flows. Where those add up to over 1, the earlier flows come first.
std::unique_ptr<TrafficSource> make_rate_table(const Fabric& fabric, const Workload& workload,
                                               const std::vector<RateFlow>& flows);

}  // namespace weft::detail
