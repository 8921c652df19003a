#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>
#include <weft/testbenches/lockstep.hpp>
#include <weft/testbenches/route_trace.hpp>
#include <weft/testbenches/rtl_design.hpp>

namespace weft {

/// `replay` is the command that shows a fault again.
void print_cosim(std::ostream& out, const Fabric& fabric, const CosimResult& result,
                 const RouteTrace& trace, const std::string& replay, bool as_json);

void print_rtl(std::ostream& out, const RtlDesign& design, const std::filesystem::path& folder,
               const std::vector<std::string>& files, bool as_json);

}  // namespace weft
