#pragma once

#include <cstdint>
#include <string_view>
#include <vector>
#include <weft/topology/topology.hpp>

namespace weft {

struct GpuFigures {
  /// "nvswitch", "hybrid_cube_mesh", or empty.
  std::string_view design;
  /// Rings through every GPU that share no link; a bond of k links can be in k of them.
  std::vector<std::vector<std::uint32_t>> rings;
  bool rings_proven = false;  ///< no more exist
};

GpuFigures gpu_figures(const GpuSystem& gpus);

}  // namespace weft
