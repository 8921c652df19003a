#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>
#include <weft/testbenches/rtl_design.hpp>

#include "check/lockstep.hpp"
#include "check/route_trace.hpp"

namespace weft::detail {

/// `replay` is the command that shows a fault again.
void print_cosim(std::ostream& out, const Fabric& fabric, const CosimResult& result,
                 const RouteTrace& trace, const std::string& replay, bool as_json);

void print_rtl(std::ostream& out, const RtlDesign& design, const std::filesystem::path& folder,
               const std::vector<std::string>& files, bool as_json);

}  // namespace weft::detail
