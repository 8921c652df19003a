#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

namespace weft::detail {

inline constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

/// The bytes of a file. It notes the file as an input.
std::string read_file(const std::filesystem::path& path);

/// Keeps the running command from writing over a file that it reads by other means than read_file.
void note_input(const std::filesystem::path& path);

/// A path beside `target` that no other run uses.
std::filesystem::path scratch_path_for(const std::filesystem::path& target);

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

/// A file that appears under its name only when it is complete. The path `-` is standard output.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path, FileKind kind = FileKind::own);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void commit();

  /// Where the text is until `commit`, for a program that writes it instead.
  const std::filesystem::path& scratch_path() const { return scratch_; }

 private:
  void check() const;

  std::filesystem::path path_;
  std::filesystem::path scratch_;
  std::unique_ptr<class PartialFile> partial_;
  std::ofstream stream_;
};

void write_file(const std::filesystem::path& path, std::string_view text,
                FileKind kind = FileKind::own);

/// Creates the folder and its parents.
void make_folder(const std::filesystem::path& path);

}  // namespace weft::detail
