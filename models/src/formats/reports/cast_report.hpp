#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <weft/analysis/cast.hpp>
#include <weft/analysis/transfer_time.hpp>

namespace weft::detail {

void print_cast(std::ostream& out, const Topology& topology, const CastSchedule& schedule,
                const std::optional<TransferTimes>& times, bool as_json);

/// "cube_1", "x+", "pm2+0" or "port 3".
std::string direction_name(const Topology& topology, Port port);

/// The tree, with the step of each send: on the grid itself up to three dimensions, and otherwise
/// laid out by Graphviz.
std::string cast_svg(const Topology& topology, const CastSchedule& schedule);
std::string cast_dot(const Topology& topology, const CastSchedule& schedule);

}  // namespace weft::detail
