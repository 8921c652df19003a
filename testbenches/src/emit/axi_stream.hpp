#pragma once

#include <algorithm>
#include <string>
#include <vector>
#include <weft/base/bits.hpp>

#include "emit/rtl_ports.hpp"

// AXI4-Stream terminals: what they ask of a fabric, and their ports.
namespace weft::detail {

/// The ports' names start with these, into the network and out of it.
inline constexpr const char* kAxisIn = "s_axis_";
inline constexpr const char* kAxisOut = "m_axis_";

/// Bits of `s_axis_tid` for each terminal, unless the top module's IdWidth is changed.
inline constexpr std::uint32_t kAxisIdBits = 1;

/// Bits of a terminal's number.
inline std::uint32_t number_bits(const Fabric& fabric) {
  return std::max(1U, bits_for(fabric.terminals()));
}

/// Bits that travel below the data of each flit: TID and the source, or none without AXI4-Stream.
inline std::uint32_t sideband_bits(const Fabric& fabric) {
  return fabric.hardware().axi_stream ? number_bits(fabric) + kAxisIdBits : 0;
}

/// How TDEST becomes a tag: the source's offset, XOR a term for each bit that is set.
struct AxisRoutes {
  /// Throws an OptionError if the fabric cannot keep the promises of AXI4-Stream.
  explicit AxisRoutes(const Fabric& fabric);

  std::vector<Tag> offsets;
  std::vector<Tag> terms;
};

/// The AXI4-Stream ports of the top module.
std::vector<TopPort> axis_ports(const Fabric& fabric);

/// The signal of the top module to which a port of the network is joined behind AXI4-Stream
/// terminals; empty if the port stays one of the top module.
std::string axis_signal(const std::string& port);

}  // namespace weft::detail
