#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>
#include <weft/formats/description.hpp>

// BookSim2's config and anynet files as descriptions (docs/booksim.md).
namespace weft::detail {

bool looks_like_booksim(std::string_view text);
bool looks_like_anynet(std::string_view text);

/// Each of `overrides` is `key=value`, as on BookSim2's command line.
Description parse_booksim(std::string_view text, const std::filesystem::path& path,
                          const std::vector<std::string>& overrides);

/// As a config that names this file, and leaves the rest at BookSim2's defaults.
Description parse_anynet(std::string_view text, const std::filesystem::path& path,
                         const std::vector<std::string>& overrides);

}  // namespace weft::detail
