#pragma once

#include <filesystem>

namespace weft {

/// $WEFT_CACHE, or `weft` in $XDG_CACHE_HOME or ~/.cache.
std::filesystem::path cache_folder();

}  // namespace weft
