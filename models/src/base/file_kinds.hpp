#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace weft::detail {

/// What a file holds. An output replaces only a file of its own kind.
enum class FileKind {
  own,  ///< in the cache, or in a folder whose files the caller has checked: anything is replaced
  svg,
  dot,
  graphml,
  html,
  sweep_csv,
  trace,
  control_words,
  vcd,
  fst,
  wave_layout,
  coverage,
};

/// What an option such as "svg" writes, or nothing if it writes no file.
std::optional<FileKind> kind_written_by(std::string_view option, const std::filesystem::path& path);

/// Throws an InputError if `path` is a file that holds something of another kind.
void require_kind(const std::filesystem::path& path, FileKind kind);

}  // namespace weft::detail
