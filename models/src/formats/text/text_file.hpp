#pragma once

#include <filesystem>
#include <string>

namespace weft::detail {

/// The whole of a UTF-8 file, without its byte-order mark.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace weft::detail
