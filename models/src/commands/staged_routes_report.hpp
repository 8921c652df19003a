#pragma once

#include <weft/commands/route.hpp>

namespace weft::detail {

void write_text(std::ostream& out, const StagedRoutes& report);
void write_json(std::ostream& out, const StagedRoutes& report);

}  // namespace weft::detail
