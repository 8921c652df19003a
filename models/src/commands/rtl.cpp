#include <fmt/core.h>

#include <weft/commands/rtl.hpp>

#include "base/text.hpp"
#include "emit/rtl_flow_files.hpp"
#include "emit/rtl_testbench.hpp"
#include "formats/text/json.hpp"

namespace weft {

using namespace detail;

RtlRunResult run_rtl(const Description& description, const RtlRunOptions& options) {
  const Fabric fabric = description.fabric();
  if (options.folder.empty()) throw InputError("the folder to write to is missing; add -o DIR");
  const RtlDesign design = emit_rtl(fabric, options.top);
  std::vector<SourceFile> extras;
  if (options.unit) extras.push_back(unit_options(fabric, design, *options.unit));
  auto files = write_rtl(fabric, design, options.folder, options.force, extras);
  return {options.folder,        design.top,       names_of(design.sources), std::move(files),
          testbench_top(design), core_name(design)};
}

void print_text(std::ostream& out, const RtlRunResult& result) {
  const std::filesystem::path& folder = result.folder;
  out << fmt::format(
      "Wrote {} to {}. The top module is {}.\nLint it:  {}\nTest it:  {} && "
      "obj_dir/testbench +verilator+rand+reset+2\nCheck it: {}\n",
      counted(result.files.size(), "file"), folder.string(), result.top,
      shell_line({"verilator", "--lint-only", "-Wall", "-F", folder / RtlDesign::kFileList}),
      shell_line({"verilator", "--binary", "--assert", "-fno-const-bit-op-tree", "-F",
                  folder / kTestbenchList, "-o", "testbench"}),
      shell_line({"weft", "cosim", "--rtl", folder}));
}

void print_json(std::ostream& out, const RtlRunResult& result) {
  print_json(out, Json{{"top", result.top},
                       {"files", result.sources},
                       {"folder", result.folder.string()},
                       {"file_list", RtlDesign::kFileList},
                       {"testbench", result.testbench},
                       {"testbench_file_list", kTestbenchList},
                       {"core", result.core},
                       {"description", RtlDesign::kDescription}});
}

}  // namespace weft
