#pragma once

#include <filesystem>

namespace weft::detail {

/// $WEFT_CACHE, or `weft` in $XDG_CACHE_HOME or ~/.cache.
std::filesystem::path cache_folder();

}  // namespace weft::detail
