#include "base/file_ledger.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <utility>
#include <weft/base/error.hpp>

namespace weft::detail {
namespace {

namespace fs = std::filesystem;

thread_local FileLedger* innermost = nullptr;

// The same for all names of a file, and empty for a device, which any number of uses can share. An
// output gets a new inode when it is complete, so it is told by its folder and its name. A second
// hard link needs no care: it keeps the old contents.
std::string identity(const fs::path& path) {
  if (is_standard_output(path)) return "-";
  std::error_code error;
  return fs::is_other(fs::status(path, error)) ? "" : resolved(path).string();
}

}  // namespace

bool is_standard_output(const fs::path& path) {
  if (path == "-") return true;
  struct stat named {};
  struct stat output {};
  return stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
         !S_ISCHR(named.st_mode) && named.st_dev == output.st_dev && named.st_ino == output.st_ino;
}

fs::path resolved(const fs::path& path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path target = fs::absolute(path, error);
  for (int link = 0; link < kMostLinks && fs::is_symlink(target, error); ++link)
    target = target.parent_path() / fs::read_symlink(target, error);
  const fs::path plain = fs::weakly_canonical(target, error);
  return error ? target : plain;
}

FileLedger::FileLedger() : outer_(std::exchange(innermost, this)) {}

FileLedger::~FileLedger() { innermost = outer_; }

FileLedger* FileLedger::current() { return innermost; }

void FileLedger::note_input(const fs::path& path) {
  const std::string file = identity(path);
  if (file.empty()) return;
  const Entry& entry = files_.try_emplace(file, Entry{Use::input, ""}).first->second;
  if (entry.use != Use::expected) return;
  throw InputError("{}: this is an input, and --{} would write over it; give --{} another name",
                   path.string(), entry.option, entry.option);
}

void FileLedger::expect_output(const fs::path& path, const std::string& option) {
  const std::string file = identity(path);
  if (file.empty()) return;
  const auto [entry, is_new] = files_.try_emplace(file, Entry{Use::expected, option});
  if (!is_new) refuse(path, entry->second);
}

void FileLedger::open_output(const fs::path& path) {
  const std::string file = identity(path);
  if (file.empty()) return;
  Entry& entry = files_.try_emplace(file, Entry{Use::expected, ""}).first->second;
  if (entry.use != Use::expected) refuse(path, entry);
  entry.use = Use::written;
}

bool FileLedger::holds(const fs::path& path) const { return files_.contains(identity(path)); }

void FileLedger::refuse(const fs::path& path, const Entry& earlier) {
  if (earlier.use == Use::input)
    throw InputError("{}: this is an input, which would be lost; choose another name",
                     path.string());
  throw InputError("{}: {} goes there too; give each output a name of its own", path.string(),
                   earlier.option.empty() ? "another output" : "--" + earlier.option);
}

}  // namespace weft::detail
