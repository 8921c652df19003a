#pragma once

#include <cstdint>
#include <weft/fabric/fabric.hpp>

namespace weft {

/// The size of some RTL on an iCE40 FPGA, after Yosys has mapped it.
struct Area {
  std::uint64_t lut4 = 0;  ///< look-up tables of four inputs
  std::uint64_t flip_flops = 0;
  std::uint32_t logic_depth = 0;  ///< the most LUTs on a path between registers or ports
};

/// The size of the same logic in two-input NAND and NOR gates and inverters.
struct GateCount {
  std::uint64_t gates = 0;
  std::uint32_t depth = 0;  ///< the most gates on a path
};

/// What is synthesized: one router or switch, or the whole top module.
enum class SynthUnit { element, network };

/// The area of a fabric, as so many copies of one router or switch.
struct ElementArea {
  Area each;               ///< terminals and long links are left out
  std::uint64_t elements;  ///< how many the fabric has
};

/// Runs Yosys, which takes seconds the first time; the result is cached. Throws an InputError if
/// the element is too large, and a ToolError if Yosys is missing or fails.
ElementArea element_area(const Fabric& fabric);

}  // namespace weft
