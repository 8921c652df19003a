#include "verilated/rtl_builds.hpp"

namespace weft::detail {

RtlDesign without_top(RtlDesign design) {
  std::erase_if(design.sources,
                [&](const SourceFile& file) { return file.name == design.top + ".sv"; });
  return design;
}

}  // namespace weft::detail
