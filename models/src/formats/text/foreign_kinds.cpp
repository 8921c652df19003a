#include "formats/text/foreign_kinds.hpp"

#include <algorithm>
#include <array>
#include <weft/base/error.hpp>

#include "base/text.hpp"

namespace weft::detail {
namespace {

struct Signature {
  std::string_view start;
  std::string_view kind;
};

constexpr auto kBinaries = std::to_array<Signature>({
    {"PK\x03\x04", "a ZIP archive or a spreadsheet; unpack it, or save the sheet as CSV"},
    {"\xD0\xCF\x11\xE0", "an Excel or Word file; save the sheet as CSV"},
    {"\x93NUMPY", "a NumPy array; write it with numpy.savetxt"},
    {"PAR1", "a Parquet table; save it as CSV"},
    {"UTJH", "a Netrace trace; give it with --trace"},
    {"%PDF", "a PDF document; name a text file"},
    {"\x89PNG", "a picture; name a text file"},
    {"\177ELF", "a program; name a text file"},
});

struct TextKind {
  std::string_view name;
  std::string_view extensions;  // between spaces
  std::string_view starts;      // of its first line that is no comment, between bars
};

constexpr auto kTexts = std::to_array<TextKind>({
    {"YAML", ".yaml .yml", "%YAML"},
    {"JSON", ".jsonl .ndjson", "{|[{"},
    {"XML or HTML", ".xml .graphml .html .htm .svg", "<?xml|<!|<html|<svg|<graphml"},
    {"Verilog", ".v .sv .vh .svh",
     "module |package |interface |`timescale|`include|`define|`if|`default"},
    {"VHDL", ".vhd .vhdl", "library ieee|library IEEE|entity "},
    {"a Graphviz graph", ".dot .gv", "digraph|graph {|graph G|strict "},
    {"a waveform dump", ".vcd", "$date|$version|$timescale"},
    {"source code", ".py .c .cc .cpp .h .hpp .sh .tcl .scala", "#include|#!|import "},
});

bool is_yaml_line(std::string_view line) {
  if (line.starts_with("- "))
    return line.find_first_not_of("-0123456789. \t") != std::string_view::npos;
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos || colon > line.find_first_of(" \t,;=")) return false;
  // A row of a matrix may have a label with a colon.
  const auto values = words(line.substr(colon + 1, line.find('#', colon) - colon - 1), " \t,;");
  return (colon + 1 == line.size() || line[colon + 1] == ' ') &&
         (values.size() < 2 || !parse_real(values[0]) || !parse_real(values[1]));
}

std::string_view kind_of(const std::filesystem::path& path, std::string_view text) {
  constexpr std::size_t kSampleBytes = 1U << 16;
  std::vector<std::string_view> lines = words(text.substr(0, kSampleBytes), "\n");
  if (text.size() > kSampleBytes && !lines.empty()) lines.pop_back();
  std::erase_if(lines, [](std::string_view line) {
    return (line.starts_with('#') && !line.starts_with("#include") && !line.starts_with("#!/")) ||
           line.starts_with("//") || line.starts_with("--") || line.starts_with("```");
  });
  const std::string extension = canonical_name(path.extension().string());
  for (const TextKind& kind : kTexts) {
    const auto extensions = words(kind.extensions);
    if (std::find(extensions.begin(), extensions.end(), extension) != extensions.end())
      return kind.name;
  }
  if (lines.empty()) return {};
  for (const TextKind& kind : kTexts) {
    for (std::string_view rest = kind.starts; !rest.empty();) {
      const std::string_view start = rest.substr(0, rest.find('|'));
      if (lines[0].starts_with(start)) return kind.name;
      rest.remove_prefix(std::min(start.size() + 1, rest.size()));
    }
  }
  if (lines[0].starts_with("/*") && text.find("endmodule") != std::string_view::npos)
    return "Verilog";
  if (lines[0] == "[" && lines.size() > 1 && lines[1].starts_with('{')) return "JSON";
  if (lines[0].starts_with('<') && lines.back().ends_with('>')) return "XML or HTML";
  const auto keys =
      static_cast<std::size_t>(std::count_if(lines.begin(), lines.end(), is_yaml_line));
  const bool ends_in_table = lines.back().find(':') == std::string_view::npos &&
                             !lines.back().starts_with('-') && !lines.back().ends_with(']');
  return 2 * keys > lines.size() && !ends_in_table ? "YAML" : "";
}

}  // namespace

void refuse_binary(std::string_view name, std::string_view start) {
  for (const Signature& signature : kBinaries) {
    if (start.starts_with(signature.start))
      throw InputError("{}: this is {}", name, signature.kind);
  }
  throw InputError(
      "{}: the file is binary, or UTF-16 without a byte-order mark; save it as UTF-8 text", name);
}

void refuse_foreign_text(const std::filesystem::path& path, std::string_view text,
                         std::string_view wanted) {
  const std::string_view kind = kind_of(path, text);
  if (kind.empty()) return;
  throw InputError("{}: this is {}, which weft does not read here; {}", path.string(), kind,
                   wanted);
}

}  // namespace weft::detail
