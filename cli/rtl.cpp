#include <iostream>

#include "base/text.hpp"
#include "check/reports.hpp"
#include "command.hpp"
#include "emit/rtl_flow_files.hpp"

namespace weft::cli {
namespace {

int run(const Arguments& arguments) {
  const Fabric fabric = arguments.description().fabric();
  const auto folder = arguments.text("output");
  if (!folder) throw InputError("the folder to write to is missing; add -o DIR");
  const RtlDesign design = emit_rtl(fabric, arguments.text("top").value_or(""));
  std::vector<SourceFile> extras;
  if (const auto unit = arguments.text("unit"))
    extras.push_back(unit_options(fabric, design, canonical_name(*unit)));
  print_rtl(std::cout, design, *folder,
            write_rtl(fabric, design, *folder, arguments.has("force"), extras), arguments.json());
  return kDone;
}

}  // namespace

Command rtl_command() {
  return {"rtl",
          "Write self-contained SystemVerilog, with a testbench and a FuseSoC core",
          "FABRIC -o DIR",
          1,
          "  weft rtl torus:4x4 --width 64 -o torus_rtl",
          std::vector<Flag>{{"output", "DIR", "The folder to write to", "Options", 'o'},
                            {"top", "NAME", "The top module's name [after the fabric]"},
                            {"unit", "top|network|element",
                             "Also write unit.f, with which Verilator builds only that"},
                            {"force", "", "Replace files that were edited"}} +
              hardware_flags(),
          run};
}

}  // namespace weft::cli
