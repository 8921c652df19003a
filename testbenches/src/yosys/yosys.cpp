#include "yosys/yosys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <weft/base/error.hpp>

#include "base/files.hpp"
#include "base/text.hpp"

namespace weft::detail {

std::string RtlUnit::recipe() const {
  std::string text = top;
  for (const auto* files : {&sources, &headers}) {
    for (const SourceFile& file : *files)
      text += fmt::format("\n{} {}\n{}", file.name, file.text.size(), file.text);
  }
  return text;
}

std::string RtlUnit::stage(const std::filesystem::path& folder,
                           const std::string& read_options) const {
  // A script has no quoting that is safe for every name.
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '-';
  };
  make_folder(folder / "rtl");
  std::string command = "read_verilog -sv -defer -Irtl " + read_options;
  for (const SourceFile& file : sources) {
    if (!std::all_of(file.name.begin(), file.name.end(), is_plain)) {
      throw InputError("Yosys cannot read a file named {}; use letters, digits, '_', '-' and '.'",
                       quote(file.name));
    }
    write_file(folder / "rtl" / file.name, file.text);
    command += " rtl/" + file.name;
  }
  for (const SourceFile& file : headers) write_file(folder / "rtl" / file.name, file.text);
  return command + '\n';
}

RtlUnit wrap_module(const RtlDesign& design, const std::string& module,
                    const RtlParameters& parameters, const std::vector<RtlPort>& ports,
                    const RtlParameters& ties) {
  std::vector<std::string> settings;
  std::vector<std::string> declarations;
  std::vector<std::string> connections;
  for (const auto& [name, value] : parameters)
    settings.push_back(fmt::format(".{}({})", name, source_text(value)));
  for (const auto& [name, value] : ties)
    connections.push_back(fmt::format(".{}({})", name, source_text(value)));
  for (const RtlPort& port : ports) {
    if (find_named(ties, port.name) != nullptr) continue;
    declarations.push_back(fmt::format("{} logic [{}:0] {}", port.is_input() ? "input" : "output",
                                       port.width - 1, port.name));
    connections.push_back('.' + port.name);
  }
  RtlUnit unit{"weft_unit", without_top(design).sources, design.headers};
  unit.sources.push_back(
      {"weft_unit.sv", fmt::format("module weft_unit (\n  {}\n);\n  {} #({}) u ({});\nendmodule\n",
                                   fmt::join(declarations, ",\n  "), module,
                                   fmt::join(settings, ", "), fmt::join(connections, ", "))});
  return unit;
}

RtlParameters with_parameter(RtlParameters parameters, const std::string& name,
                             std::uint64_t value) {
  for (RtlParameter& parameter : parameters) {
    if (parameter.name == name) parameter.value = value;
  }
  return parameters;
}

std::string require_success(const std::string& tool, const Process::Result& result) {
  constexpr std::size_t kShownBytes = 2000;
  if (result.succeeded) return result.output;
  const std::string_view output = trim(result.output);
  if (output.empty())
    throw ToolError("{} failed without a word; check that it runs, and has memory enough", tool);
  throw ToolError("{} failed; mend what it reports:\n{}", tool,
                  output.substr(output.size() - std::min(output.size(), kShownBytes)));
}

void run_yosys(const std::string& script, const std::filesystem::path& folder) {
  write_file(folder / "script.ys", script);
  require_success("yosys", Process({"yosys", "-q", "-q", "script.ys"}, "yosys", folder).wait());
}

std::string yosys_version() {
  std::string version = require_success("yosys", Process({"yosys", "-V"}, "yosys").wait());
  if (version.find("Yosys") == std::string::npos)
    throw ToolError("yosys gave no version; check which program of that name is on PATH");
  return version;
}

}  // namespace weft::detail
