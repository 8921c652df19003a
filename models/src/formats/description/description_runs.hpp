#pragma once

#include <utility>
#include <weft/analysis/link_load.hpp>
#include <weft/formats/description.hpp>
#include <weft/sim/simulation.hpp>

// Questions about a whole description. Their errors name the file and line that set an option, and
// threads can ask many at once.
namespace weft::detail {

/// Runs its traffic, trace or collective on the fast back end.
SimResult simulate(const Description& description, const SimOptions& options = {});

/// The link loads of its pattern or matrix at a load of 1, and the fabric that they are for.
std::pair<Fabric, LinkLoads> analytic_loads(const Description& description);

}  // namespace weft::detail
