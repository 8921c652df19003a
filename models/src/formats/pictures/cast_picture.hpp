#pragma once

#include <string>
#include <weft/analysis/cast.hpp>

namespace weft::detail {

/// The tree, with the step of each send: on the grid itself up to three dimensions, and otherwise
/// laid out by Graphviz.
std::string cast_svg(const Topology& topology, const CastSchedule& schedule);
std::string cast_dot(const Topology& topology, const CastSchedule& schedule);

}  // namespace weft::detail
