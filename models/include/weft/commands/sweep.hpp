#pragma once

#include <filesystem>
#include <weft/sweep/sweep.hpp>
#include <weft/sweep/sweep_report.hpp>

// `weft sweep` is `run_sweep`, with these two for its options.
namespace weft {

/// For SweepOptions::area_of: the area of one router or switch by Yosys, times their number.
DesignArea synthesised_area(const Fabric& fabric);

/// For SweepOptions::journal: a file in weft's cache that only the same sweep uses. It is empty if
/// there is no place for a cache, or if the plan reads a pipe.
std::filesystem::path cached_journal(const SweepPlan& plan);

}  // namespace weft
