#pragma once

#include <string>
#include <weft/testbenches/rtl_design.hpp>

namespace weft::detail {

/// The name of the self-checking testbench's module.
inline std::string testbench_top(const RtlDesign& design) { return design.top + "_tb"; }

/// That module, which joins the design to weft_stream_checker.
std::string testbench(const Fabric& fabric, const RtlDesign& design);

}  // namespace weft::detail
