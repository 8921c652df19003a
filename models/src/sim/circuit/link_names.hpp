#pragma once

#include <cstddef>
#include <string>
#include <weft/fabric/fabric.hpp>
#include <weft/sim/circuit.hpp>

namespace weft::detail {

// The arguments index Snapshot::links and Snapshot::switches.
bool is_wired(const Fabric& fabric, std::size_t link);
Place sender_of(const Fabric& fabric, std::size_t link);
Place receiver_of(const Fabric& fabric, std::size_t link);
std::string switch_name(const StagedNetwork& network, std::size_t index);

}  // namespace weft::detail
