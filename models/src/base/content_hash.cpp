#define XXH_INLINE_ALL
#include "base/content_hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace weft::detail {

std::string content_hash(std::string_view text) {
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace weft::detail
