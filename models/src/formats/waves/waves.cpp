#include <weft/base/error.hpp>
#include <weft/formats/waves.hpp>

#include "base/text.hpp"

namespace weft {

using namespace detail;

void WaveOptions::check() const {
  const std::string extension = canonical_name(path.extension().string());
  if (extension != ".vcd" && extension != ".fst") {
    throw OptionError(
        "waves", fmt::format("{} names no format; end it in .vcd or .fst", quote(path.string())));
  }
}

}  // namespace weft
