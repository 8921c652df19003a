#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace weft {

namespace detail {
class FileLedger;
}  // namespace detail

/// Keeps one job, such as a run of the command, from destroying its own files. While a guard lives,
/// weft throws an InputError rather than let this thread write over a file that it has read, or
/// write one file twice. With or without a guard, an output never replaces a file of another kind.
class FileGuard {
 public:
  FileGuard();
  FileGuard(const FileGuard&) = delete;
  FileGuard& operator=(const FileGuard&) = delete;
  ~FileGuard();

  /// Says ahead of the work that `option`, such as "svg" or "record", will write `path`. Throws an
  /// OptionError now if that would be refused later. Options that write no file are ignored.
  void expect_output(const std::string& option, const std::filesystem::path& path);

  /// Whether an expected output goes to standard output, which the path `-` stands for.
  bool takes_standard_output() const;

 private:
  std::unique_ptr<detail::FileLedger> ledger_;
};

}  // namespace weft
