#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "base/file_kinds.hpp"

namespace weft::detail {

inline constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

/// The bytes of a file. It notes the file as an input.
std::string read_file(const std::filesystem::path& path);

/// Keeps the running command from writing over a file that it reads by other means than read_file.
void note_input(const std::filesystem::path& path);

/// A path beside `target` that no other run uses.
std::filesystem::path scratch_path_for(const std::filesystem::path& target);

/// Throws an InputError if an OutputFile could not be made there.
void require_writable(const std::filesystem::path& path, FileKind kind);

/// Whether nothing is there, and the running command has no other use for the path.
bool is_unused(const std::filesystem::path& path);

/// A file that appears under its name only when it is complete. The path `-` is standard output.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path, FileKind kind = FileKind::own);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  /// Throws an InputError unless all that was written has reached the disk. Of files that belong
  /// together, complete all before you commit any.
  void complete();
  void commit();

  /// Where the text is until `commit`, for a program that writes it instead.
  const std::filesystem::path& scratch_path() const { return scratch_; }

 private:
  void check(bool succeeded) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  // empty if the file is written in place
  std::filesystem::path scratch_;
  std::unique_ptr<class PartialFile> partial_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{nullptr, std::fclose};
};

void write_file(const std::filesystem::path& path, std::string_view text,
                FileKind kind = FileKind::own);

/// Creates the folder and its parents.
void make_folder(const std::filesystem::path& path);

}  // namespace weft::detail
