#include "command.hpp"

namespace weft::cli {

Command synth_command() {
  return {"synth", "Not built yet", "FABRIC", 1, "", {}, [](const Arguments&) -> int {
            throw InputError("'weft synth' is not built yet");
          }};
}

}  // namespace weft::cli
