#pragma once

#include <memory>
#include <weft/analysis/link_load.hpp>
#include <weft/traffic/pattern.hpp>

namespace weft::detail {

Demand demand_of(std::shared_ptr<const Pattern> pattern, std::uint32_t terminals);

/// Of the workload's pattern or matrix, and of its replies.
Demand demand_of(const Workload& workload, const Topology& topology);

}  // namespace weft::detail
