#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "base/files.hpp"
#include "base/partial_files.hpp"
#include "base/process.hpp"

namespace weft::detail {

/// Takes VCD text, and writes it as it is or, if the name ends in .fst, through GTKWave's vcd2fst.
class DumpFile {
 public:
  explicit DumpFile(const std::filesystem::path& path);
  DumpFile(const DumpFile&) = delete;
  DumpFile& operator=(const DumpFile&) = delete;
  ~DumpFile();

  void write(std::string_view text);
  /// As in OutputFile.
  void complete();
  void commit() { file_.commit(); }

 private:
  std::filesystem::path path_;
  OutputFile file_;
  std::filesystem::path hierarchy_;  // which vcd2fst keeps beside its output while it runs
  PartialFile partial_hierarchy_;
  std::optional<Process> converter_;
};

}  // namespace weft::detail
