#pragma once

namespace weft::detail {

/// While it lives, the file at this path is removed if a signal ends the program.
class PartialFile {
 public:
  /// The path must outlive it.
  explicit PartialFile(const char* path);
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  ~PartialFile();

 private:
  const char* path_;
};

/// Turns that on, and makes a file that grows past its limit an error of the write. A program calls
/// it once; a library must leave signals alone.
void remove_partial_files_on_signals();

}  // namespace weft::detail
