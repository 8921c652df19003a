#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace weft::detail {

/// Whether the path is `-`, or names the file or the pipe that standard output goes to.
bool is_standard_output(const std::filesystem::path& path);

/// The path with every link followed, even one that points to no file yet.
std::filesystem::path resolved(const std::filesystem::path& path);

/// The files that one job reads and writes, under any of their names. It serves the thread that
/// made it, for as long as it lives. Each call throws an InputError if the use clashes with an
/// earlier one.
class FileLedger {
 public:
  FileLedger();
  FileLedger(const FileLedger&) = delete;
  FileLedger& operator=(const FileLedger&) = delete;
  ~FileLedger();

  /// Null if this thread has none.
  static FileLedger* current();

  void note_input(const std::filesystem::path& path);
  void expect_output(const std::filesystem::path& path, const std::string& option);
  void open_output(const std::filesystem::path& path);

  bool holds(const std::filesystem::path& path) const;

 private:
  enum class Use { input, expected, written };
  struct Entry {
    Use use;
    std::string option;
  };

  [[noreturn]] static void refuse(const std::filesystem::path& path, const Entry& earlier);

  FileLedger* outer_;
  std::map<std::string, Entry> files_;
};

}  // namespace weft::detail
