#pragma once

#include <memory>
#include <weft/formats/port_map.hpp>
#include <weft/testbenches/rtl_circuit.hpp>

namespace weft::detail {

/// Throws an InputError unless the map has the roles that the fabric needs, and no others.
void check_port_map(const Fabric& fabric, const PortMap& map);

/// The file's name, with `_` for all that could mean something to Verilator.
std::string plain_file_name(const std::filesystem::path& path);

/// The map's sources, after one with its defines, and the files that they include.
RtlDesign read_mapped_sources(const PortMap& map);

/// A user's own module as a circuit of the fabric, built or taken from the cache, and reset. Only
/// its terminals can be seen. `options.design` and `options.build` are not used.
std::unique_ptr<RtlCircuit> make_mapped_rtl(const SafeFabric& fabric, const PortMap& map,
                                            RtlOptions options = {});

}  // namespace weft::detail
