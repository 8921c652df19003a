#pragma once

#include <hwy/targets.h>

#include <memory>
#include <weft/sim/fast_backend.hpp>

#include "fabric/router_fabric.hpp"
#include "fabric/switch_fabric.hpp"

// The two halves of the fast back end. Users call make_fast_backend.
namespace weft::detail {

/// The entry of a table from HWY_EXPORT that is compiled for `target`. A build for one instruction
/// set has a table of one entry, to which Highway's index does not apply.
template <typename Function, std::size_t Entries>
Function entry_for(const hwy::ChosenTarget& target, const Function (&table)[Entries]) {
  return table[Entries == 1 ? 0 : target.GetIndex()];
}

/// Whether the routers are so few for their ports that each is best run by itself.
bool suits_ports_in_lanes(const RouterFabric& fabric);

std::unique_ptr<Backend> make_fast_routers(const RouterFabric& fabric, const FastOptions& options,
                                           const hwy::ChosenTarget& target);
std::unique_ptr<Backend> make_fast_switches(const SwitchFabric& fabric,
                                            const hwy::ChosenTarget& target);

}  // namespace weft::detail
