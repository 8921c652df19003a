#include "base/file_kinds.hpp"

#include <archive.h>

#include <algorithm>
#include <array>
#include <memory>
#include <regex>
#include <weft/base/error.hpp>

#include "base/text.hpp"

namespace weft::detail {
namespace {

struct Kind {
  FileKind kind;
  std::string_view name;  // of the option that writes it
  const char* description;
  const char* start;  // a pattern for how such a file begins, after any decompression
};

constexpr std::array kKinds{
    Kind{FileKind::svg, "svg", "an SVG picture",
         R"((<\?xml[^>]*>\s*|<!doctype svg[^>]*>\s*|<!--[^>]*>\s*)*<svg)"},
    Kind{FileKind::dot, "dot", "a Graphviz graph", R"((strict\s+)?(di)?graph\b[^\n]*\{)"},
    Kind{FileKind::graphml, "graphml", "a GraphML graph", R"((<\?xml[^>]*>\s*)?<graphml)"},
    Kind{FileKind::html, "html", "a web page", "<!doctype html|<html"},
    Kind{FileKind::sweep_csv, "csv", "the table of a sweep", R"("?design"?,"?fabric\b)"},
    Kind{FileKind::trace, "record", "a recorded trace", "# weft trace version"},
    Kind{FileKind::control_words, "control-words", "a file of control words",
         R"(// \d+ words? of)"},
    Kind{FileKind::vcd, "waves", "a VCD dump", R"(\$(version|date|timescale|comment)\b)"},
    Kind{FileKind::fst, "waves", "an FST dump", R"(\x00{7}\x01I|\xFE\x00)"},
    Kind{FileKind::wave_layout, "", "a GTKWave layout", R"(\[)"},
    Kind{FileKind::coverage, "coverage", "a coverage file", "# SystemC::Coverage"},
};

std::string start_of(const std::filesystem::path& path) {
  constexpr std::size_t kBytes = 1024;
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd,
                             archive_read_support_format_raw})
    support(reader.get());
  archive_entry* entry = nullptr;
  if (archive_read_open_filename(reader.get(), path.c_str(), kBytes) != ARCHIVE_OK ||
      archive_read_next_header(reader.get(), &entry) != ARCHIVE_OK)
    return "";
  std::string start(kBytes, '\0');
  start.resize(std::max<la_ssize_t>(0, archive_read_data(reader.get(), start.data(), kBytes)));
  return start;
}

}  // namespace

std::optional<FileKind> kind_written_by(std::string_view option,
                                        const std::filesystem::path& path) {
  const Kind* const row = find_named(kKinds, option);
  if (row == nullptr) return std::nullopt;
  const bool is_fst =
      row->kind == FileKind::vcd && canonical_name(path.extension().string()) == ".fst";
  return is_fst ? FileKind::fst : row->kind;
}

void require_kind(const std::filesystem::path& path, FileKind kind) {
  std::error_code error;
  if (kind == FileKind::own || !is_regular_file(path, error) || file_size(path, error) == 0) return;
  const Kind& row = *std::ranges::find(kKinds, kind, &Kind::kind);
  if (std::regex_search(start_of(path), std::regex(row.start, std::regex::icase),
                        std::regex_constants::match_continuous))
    return;
  throw InputError(
      "{}: this file exists and is not {}; choose another name, or delete the file first",
      path.string(), row.description);
}

}  // namespace weft::detail
