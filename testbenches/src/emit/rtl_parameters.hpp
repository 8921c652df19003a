#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include <weft/fabric/fabric.hpp>

// How a fabric maps to the parameters and the ports of the RTL.
namespace weft::detail {

struct RtlParameter {
  std::string name;
  std::string value;  ///< in SystemVerilog
};
using RtlParameters = std::vector<RtlParameter>;

RtlParameters router_parameters(const Fabric& fabric);
RtlParameters terminal_parameters(const Fabric& fabric);
RtlParameters switch_parameters(const Fabric& fabric);

/// Of weft_router_network or weft_staged_network, with the wiring tables.
RtlParameters network_parameters(const Fabric& fabric);

struct RtlPort {
  std::string name;  ///< an output ends in `_o`
  std::uint64_t width;
  std::string comment;
  bool in_top = true;  ///< false if this fabric has no use for the network's port

  bool is_input() const { return !name.ends_with("_o"); }
};

/// The ports of the network module, and `control_i`.
std::vector<RtlPort> network_ports(const Fabric& fabric);

/// The bits of a flit on an inner link.
std::uint32_t flit_bits(const Fabric& fabric);

/// The bits of `out_vc_o` for each terminal.
std::uint32_t vc_bits(const Fabric& fabric);

}  // namespace weft::detail
