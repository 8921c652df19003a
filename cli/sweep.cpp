#include "command.hpp"

namespace weft::cli {

Command sweep_command() {
  return {"sweep", "Not built yet", "FABRIC", 1, "", {}, [](const Arguments&) -> int {
            throw InputError("'weft sweep' is not built yet");
          }};
}

}  // namespace weft::cli
