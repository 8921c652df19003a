#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <weft/topology/topology.hpp>

// Readers of GPU topologies. `file` is for messages, whose rows and columns count from 0, as GPUs
// do.
namespace weft::detail {

bool looks_like_nvidia_smi(std::string_view text);

/// The output of `nvidia-smi topo -m`, as people paste it. Without `switched`, a rule decides
/// whether the GPUs are behind NVSwitch.
GpuSystem parse_nvidia_smi(std::string_view text, const std::string& file,
                           std::optional<bool> switched);

/// N lines of N whole numbers, each a count of links, with or without labels and a title.
GpuSystem parse_adjacency_matrix(std::string_view text, const std::string& file,
                                 std::optional<bool> switched);

/// The same layout, with any numbers from 0 up, as in a traffic matrix.
std::vector<std::vector<double>> parse_weight_matrix(std::string_view text,
                                                     const std::string& file);

}  // namespace weft::detail
