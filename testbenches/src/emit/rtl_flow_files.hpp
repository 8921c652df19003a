#pragma once

#include <string_view>
#include <vector>
#include <weft/testbenches/rtl_design.hpp>

// The files beside the RTL, with which other tools use it.
namespace weft::detail {

/// The top module of the self-checking testbench, and the list of its files with the design's.
std::string testbench_top(const RtlDesign& design);
inline constexpr const char* kTestbenchList = "testbench.f";

/// A testbench that needs only a SystemVerilog simulator, its file list, and a FuseSoC core.
std::vector<SourceFile> flow_files(const Fabric& fabric, const RtlDesign& design);

/// Verilator options that make the "network" module or one "element" the top, with all its own
/// ports and this fabric's parameters; or that name the design's "top".
SourceFile unit_options(const Fabric& fabric, const RtlDesign& design, std::string_view unit);

}  // namespace weft::detail
