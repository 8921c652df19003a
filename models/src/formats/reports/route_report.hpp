#pragma once

#include <optional>
#include <ostream>
#include <vector>
#include <weft/analysis/route_plan.hpp>

namespace weft::detail {

/// What the RTL did with a plan.
struct RouteCheck {
  std::uint64_t cycles = 0;
  std::uint64_t flits_compared = 0;
  std::optional<std::string> fault;
};

/// The answer of `weft route` on a staged network.
struct RouteReport {
  enum class Detail {
    summary,  ///< counts only
    brief,    ///< text is cut short where it would fill screens; JSON is whole
    full,
  };

  const RoutePlan& plan;
  Detail detail = Detail::brief;
  /// For a question about the whole network, every pair without a path.
  std::optional<std::vector<Pair>> all_lost;
  std::optional<RouteCheck> check;

  const std::vector<Pair>& lost() const { return all_lost ? *all_lost : plan.lost(); }

  void print_text(std::ostream& out) const;
  void print_json(std::ostream& out) const;
};

}  // namespace weft::detail
