#include <weft/testbenches/synthesis.hpp>

#include "yosys/netlist.hpp"

namespace weft {

using namespace detail;

ElementArea element_area(const Fabric& fabric) {
  return {Netlist(measured_unit(fabric, library_rtl(fabric), SynthUnit::element)).area(),
          element_count(fabric)};
}

}  // namespace weft
