#include "base/cache_folder.hpp"

#include <cstdlib>
#include <weft/base/error.hpp>

namespace weft::detail {

namespace fs = std::filesystem;

fs::path cache_folder() {
  for (const auto& [variable, below] :
       {std::pair{"WEFT_CACHE", ""}, {"XDG_CACHE_HOME", "weft"}, {"HOME", ".cache/weft"}}) {
    const char* const value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return fs::absolute(fs::path(value) / below);
  }
  throw InputError("there is no place for weft's cache; set WEFT_CACHE to a folder");
}

}  // namespace weft::detail
