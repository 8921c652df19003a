#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>
#include <weft/traffic/pattern.hpp>

namespace weft::detail {

/// How much each node (a row) sends to each node (a column), in any unit.
struct TrafficMatrix {
  std::vector<std::vector<double>> weights;
  std::filesystem::path path{};  ///< that it was read from, if any
};

/// The items of a list such as "5:3, 9", each with its weight, which is 1 unless given.
std::vector<std::pair<std::string_view, double>> weighted_items(std::string_view text);

/// The node with the largest row offers the whole load, and the others in proportion.
std::shared_ptr<const Pattern> make_pattern(const TrafficMatrix& matrix, const Topology& topology);

/// Sends `share` of the packets to `hotspots`, such as "5:3, 9", and the rest as `others` does.
std::shared_ptr<const Pattern> with_hotspots(std::shared_ptr<const Pattern> others,
                                             const Topology& topology, std::string_view hotspots,
                                             double share);

}  // namespace weft::detail
