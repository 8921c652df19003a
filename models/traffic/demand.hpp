#pragma once

#include <memory>
#include <weft/analysis/link_load.hpp>
#include <weft/traffic/pattern.hpp>

namespace weft {

Demand demand_of(std::shared_ptr<const Pattern> pattern, std::uint32_t terminals);

}  // namespace weft
