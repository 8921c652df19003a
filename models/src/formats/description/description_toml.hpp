#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <weft/formats/description.hpp>

namespace weft::detail {

/// The version of the description format that this release writes. It reads all earlier ones.
inline constexpr int kDescriptionVersion = 1;

/// `path` is for messages and for the paths in the file. `nvswitch` overrides the key of that name.
Description parse_description(std::string_view toml, const std::filesystem::path& path,
                              std::optional<bool> nvswitch = std::nullopt);

/// The keys of a description that give this topology.
std::string topology_toml(const Topology& topology);

/// A file that gives the same hardware, with every option spelled out.
std::string description_toml(const Fabric& fabric);

}  // namespace weft::detail
