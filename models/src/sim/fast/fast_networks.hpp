#pragma once

#include <hwy/targets.h>

#include <memory>
#include <weft/fabric/fabric.hpp>
#include <weft/sim/fast_backend.hpp>

// The two halves of the fast back end. Users call make_fast_backend.
namespace weft::detail {

/// Whether the routers are so few for their ports that each is best run by itself.
bool suits_ports_in_lanes(const Fabric& fabric);

std::unique_ptr<Backend> make_fast_routers(const Fabric& fabric, const FastOptions& options,
                                           const hwy::ChosenTarget& target);
std::unique_ptr<Backend> make_fast_switches(const Fabric& fabric, const hwy::ChosenTarget& target);

}  // namespace weft::detail
