#pragma once

#include <weft/testbenches/rtl_design.hpp>

namespace weft::detail {

/// It builds and runs about twice as fast.
inline RtlDesign without_assertions(RtlDesign design) {
  design.sources.front().text.insert(0, "`define SYNTHESIS\n");
  return design;
}

}  // namespace weft::detail
