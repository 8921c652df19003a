#pragma once

#include <filesystem>

#include "traffic/weighted_patterns.hpp"

namespace weft::detail {

/// A matrix of any numbers from 0 up.
TrafficMatrix read_traffic_matrix(const std::filesystem::path& path);

}  // namespace weft::detail
