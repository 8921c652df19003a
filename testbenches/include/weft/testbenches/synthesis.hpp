#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>
#include <weft/fabric/fabric.hpp>

// Area and clock rate on the iCE40 HX8K, from Yosys and nextpnr. Every result is cached. Each call
// throws an InputError if its tool is missing or fails.
namespace weft {

struct Area {
  std::uint64_t lut4 = 0;
  std::uint64_t flip_flops = 0;
  std::uint32_t logic_depth = 0;  ///< the most LUTs on a path between registers or ports
};

struct ElementArea {
  Area each;               ///< of one router or switch; terminals and long links are left out
  std::uint64_t elements;  ///< how many the fabric has
};

/// Takes seconds the first time, and needs only Yosys. It also throws if the element is too large.
ElementArea element_area(const Fabric& fabric);

enum class SynthUnit { element, network };

}  // namespace weft
