#include "command.hpp"

namespace weft::cli {

Command cast_command() {
  return {"cast", "Not built yet", "FABRIC", 1, "", {}, [](const Arguments&) -> int {
            throw InputError("'weft cast' is not built yet");
          }};
}

}  // namespace weft::cli
