#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

namespace weft {

inline constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

/// The whole of a UTF-8 file, without its byte-order mark.
std::string read_text_file(const std::filesystem::path& path);

/// A path beside `target` that no other run uses.
std::filesystem::path scratch_path_for(const std::filesystem::path& target);

/// A file that appears under its name only when it is complete.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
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

void write_file(const std::filesystem::path& path, std::string_view text);

/// Creates the folder and its parents.
void make_folder(const std::filesystem::path& path);

}  // namespace weft
