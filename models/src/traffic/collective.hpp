#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "traffic/source.hpp"

namespace weft::detail {

/// The workload's algorithm, or the default. Throws an OptionError if it does not suit the
/// collective.
CollectiveAlgorithm algorithm_of(const Workload& workload);

/// The packets of the workload's collective. A rank sends data on as soon as it has arrived, and
/// summing takes no time.
std::unique_ptr<TrafficSource> make_collective(const Fabric& fabric, const Workload& workload);

struct CollectiveBound {
  std::uint32_t nodes = 0;
  std::uint64_t cycles = 0;
  std::string cause;
};

/// A completion time that no algorithm can beat on this fabric.
CollectiveBound collective_bound(const Fabric& fabric, const Workload& workload);

}  // namespace weft::detail
