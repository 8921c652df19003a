#include "base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>
#include <weft/base/error.hpp>

#include "base/file_ledger.hpp"
#include "base/partial_files.hpp"

namespace weft::detail {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void refuse_writing(const fs::path& path) {
  throw InputError("{}: cannot write it: {}; choose a folder that exists and has room",
                   path.string(), std::strerror(errno));
}

// A file that replaces another keeps its mode and, where that is allowed, its owner.
void copy_access(const fs::path& from, const fs::path& to) {
  struct stat old {};
  if (stat(from.c_str(), &old) != 0) return;
  std::ignore = chown(to.c_str(), old.st_uid, old.st_gid);
  chmod(to.c_str(), old.st_mode & ALLPERMS);
}

// Other programs ignore a write that fails. One that did fail leaves no room for a further byte.
bool has_room_to_grow(const fs::path& path) {
  std::error_code error;
  const auto size = fs::file_size(path, error);
  if (!(std::ofstream(path, std::ios::app) << '\n' << std::flush)) return false;
  fs::resize_file(path, size, error);
  return !error;
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error))
    throw InputError("{}: this is a folder; name a file", path.string());
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw InputError("{}: cannot read it: {}", path.string(), std::strerror(errno));
  note_input(path);
  std::string text;
  std::array<char, 1 << 16> chunk{};
  while (stream.read(chunk.data(), chunk.size()) || stream.gcount() > 0) {
    text.append(chunk.data(), static_cast<std::size_t>(stream.gcount()));
    if (text.size() > kMaxFileBytes) {
      throw InputError("{}: the file is over the limit of {} MiB", path.string(),
                       kMaxFileBytes >> 20);
    }
  }
  return text;
}

void note_input(const fs::path& path) {
  if (FileLedger* const ledger = FileLedger::current()) ledger->note_input(path);
}

fs::path scratch_path_for(const fs::path& target) {
  // The target's name may be as long as a name can be.
  constexpr std::size_t kNameBytes = 200;
  return target.parent_path() / fmt::format("{}.{:08x}.partial",
                                            target.filename().string().substr(0, kNameBytes),
                                            std::random_device{}());
}

void require_writable(const fs::path& path, FileKind kind) {
  if (is_standard_output(path)) return;
  std::error_code error;
  const auto status = fs::status(path, error);
  if (fs::is_directory(status) || !path.has_filename())
    throw InputError("{}: this is a folder; name a file", path.string());
  // Renaming would replace a file that its owner has protected.
  if (fs::exists(status) && access(path.c_str(), W_OK) != 0)
    throw InputError("{}: the file is read-only; choose another name", path.string());
  if (!fs::is_other(status) && access((resolved(path).parent_path() / "").c_str(), W_OK) != 0)
    refuse_writing(path);
  require_kind(path, kind);
}

bool is_unused(const fs::path& path) {
  std::error_code error;
  const FileLedger* const ledger = FileLedger::current();
  return !fs::exists(path, error) && (ledger == nullptr || !ledger->holds(path));
}

OutputFile::OutputFile(fs::path path, FileKind kind) : path_(std::move(path)) {
  if (FileLedger* const ledger = FileLedger::current(); ledger != nullptr && kind != FileKind::own)
    ledger->open_output(path_);
  require_writable(path_, kind);
  std::error_code error;
  if (is_standard_output(path_)) {
    scratch_ = "/dev/stdout";
    stream_.reset(fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w"));
  } else if (fs::is_other(fs::status(path_, error))) {
    // Renaming over a device or a pipe would replace it.
    scratch_ = path_;
    stream_.reset(std::fopen(scratch_.c_str(), "we"));
  } else {
    target_ = resolved(path_);
    scratch_ = scratch_path_for(target_);
    partial_ = std::make_unique<PartialFile>(scratch_.c_str());
    stream_.reset(std::fopen(scratch_.c_str(), "wxe"));
    if (stream_) copy_access(target_, scratch_);
  }
  check(stream_ != nullptr);
}

OutputFile::~OutputFile() {
  std::error_code error;
  if (!target_.empty()) fs::remove(scratch_, error);
}

void OutputFile::write(std::string_view text) {
  check(text.empty() || std::fwrite(text.data(), text.size(), 1, stream_.get()) == 1);
}

void OutputFile::complete() {
  if (!stream_) return;
  check(std::fflush(stream_.get()) == 0);
  const bool by_another_program = !target_.empty() && std::ftell(stream_.get()) == 0;
  if (by_another_program) {
    check(has_room_to_grow(scratch_));
    copy_access(target_, scratch_);
  }
  check(std::fclose(stream_.release()) == 0);
}

void OutputFile::commit() {
  complete();
  if (!target_.empty()) check(std::rename(scratch_.c_str(), target_.c_str()) == 0);
}

void OutputFile::check(bool succeeded) const {
  if (!succeeded) refuse_writing(path_);
}

void write_file(const fs::path& path, std::string_view text, FileKind kind) {
  OutputFile file(path, kind);
  file.write(text);
  file.commit();
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) {
    throw InputError("{}: cannot create the folder: {}; choose another place", path.string(),
                     error.message());
  }
}

}  // namespace weft::detail
