#pragma once

#include <vector>

#include "base/table/lines.hpp"
#include "traffic/rate_table.hpp"

namespace weft::detail {

/// Rows of SOURCE DESTINATION [PIR [POR [T_ON [T_OFF [T_PERIOD]]]]].
std::vector<RateFlow> read_noxim_table(Lines lines, const Fabric& fabric);

}  // namespace weft::detail
