#pragma once

#include <string>
#include <weft/fabric/fabric.hpp>

namespace weft::detail {

/// The name of the top module, unless the user gives one. It starts with `weft_`.
std::string default_top(const Fabric& fabric);

/// Throws an OptionError unless the fabric's top module compiles under this name.
void check_top(const Fabric& fabric, const std::string& top);

}  // namespace weft::detail
