#include "formats/text/text_file.hpp"

#include <weft/base/error.hpp>

#include "base/files.hpp"

namespace weft::detail {

std::string read_text_file(const std::filesystem::path& path) {
  std::string text = read_file(path);
  if (text.find('\0') != std::string::npos) {
    throw InputError("{}: the file is UTF-16 or binary; save it as UTF-8 text", path.string());
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace weft::detail
