#pragma once

#include <string>
#include <weft/analysis/link_load.hpp>

namespace weft::detail {

/// The links between the columns of a multistage network, colored by `loads`, which are for the
/// same network built of routers.
std::string staged_load_svg(const Topology& topology, const LinkLoads& loads);

}  // namespace weft::detail
