#pragma once

#include <weft/testbenches/rtl_design.hpp>

#include "support/support.hpp"

namespace weft::test {

inline constexpr const char* kOmega = "omega:4 broadcast stage-registers width=2";

struct Edit {
  std::string file, before, after;
};

inline RtlDesign edited(const Fabric& fabric, const Edit& edit) {
  RtlDesign design = emit_rtl(fabric);
  for (SourceFile& file : design.sources) {
    if (file.name == edit.file) file.text = replaced(file.text, edit.before, edit.after);
  }
  return design;
}

}  // namespace weft::test
