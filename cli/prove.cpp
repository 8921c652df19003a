#include "command.hpp"

namespace weft::cli {

Command prove_command() {
  return {"prove", "Not built yet", "FABRIC", 1, "", {}, [](const Arguments&) -> int {
            throw InputError("'weft prove' is not built yet");
          }};
}

}  // namespace weft::cli
