#pragma once

#include <cstdint>
#include <string_view>
#include <weft/analysis/distances.hpp>

namespace weft {

/// The fewest links between two halves of the routers that have nodes. Other routers go on either
/// side.
struct Bisection {
  std::uint64_t lower = 0;  ///< proven
  std::uint64_t upper = 0;  ///< of a cut that exists
  std::string_view method;

  bool exact() const { return lower == upper; }
};

Bisection bisection_of(const Topology& topology, const Distances& distances);

}  // namespace weft
