#pragma once

#include <string>
#include <string_view>

namespace weft::detail {

/// 128 bits of hash, in hexadecimal.
std::string content_hash(std::string_view text);

}  // namespace weft::detail
