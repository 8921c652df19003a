#include "formats/text/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <map>
#include <mutex>

#include "base/files.hpp"

namespace weft::detail {

// It reads its source only as far as some reader has got, so a pipe need not have an end.
class InputFile::Copy {
 public:
  Copy(ByteStream source, std::uint64_t most_bytes)
      : source_(std::move(source)), most_bytes_(most_bytes) {}
  Copy(const Copy&) = delete;
  Copy& operator=(const Copy&) = delete;
  ~Copy() {
    if (file_ >= 0) close(file_);
  }

  std::size_t read(std::uint64_t offset, char* bytes, std::size_t count) {
    const std::lock_guard lock(mutex_);
    if (offset < head_.size()) return head_.copy(bytes, count, offset);
    if (offset < size_) {
      const auto got = pread(file_, bytes, std::min<std::uint64_t>(count, size_ - offset),
                             static_cast<off_t>(offset - head_.size()));
      if (got <= 0) fail();
      return got;
    }
    // What failed once cannot be read again, so every later reader must fail too.
    if (failure_) std::rethrow_exception(failure_);
    try {
      const std::size_t got = source_.read(bytes, count);
      keep({bytes, got});
      return got;
    } catch (const InputError&) {
      failure_ = std::current_exception();
      throw;
    }
  }

 private:
  static constexpr std::size_t kHeadBytes = 1U << 22;

  void keep(std::string_view bytes) {
    if (size_ < kHeadBytes) {
      head_ += bytes;
    } else if (!bytes.empty()) {
      if (file_ < 0) create_file();
      errno = ENOSPC;
      if (size_ > most_bytes_ || write(file_, bytes.data(), bytes.size()) != std::ssize(bytes))
        fail();
    }
    size_ += bytes.size();
  }

  void create_file() {
    std::error_code error;
    std::string name = std::filesystem::temp_directory_path(error) / "weft-XXXXXX";
    if (!error) file_ = mkostemp(name.data(), O_CLOEXEC);
    if (file_ < 0) fail();
    unlink(name.c_str());
  }

  [[noreturn]] void fail() const {
    throw NoRoomForCopy(
        "{}: cannot keep a copy of the pipe: {}; set TMPDIR to a folder with room, or name a file",
        source_.name(), std::strerror(errno));
  }

  std::mutex mutex_;
  ByteStream source_;
  std::uint64_t most_bytes_;
  std::string head_;
  int file_ = -1;
  std::uint64_t size_ = 0;
  std::exception_ptr failure_;
};

InputFile::InputFile(std::filesystem::path path) : path_(std::move(path)) {
  struct stat status {};
  if (stat(path_.c_str(), &status) != 0)
    throw InputError("{}: cannot read it: {}", path_.string(), std::strerror(errno));
  if (S_ISDIR(status.st_mode))
    throw InputError("{}: this is a folder; name a file", path_.string());
  note_input(path_);
  is_pipe_ = !S_ISREG(status.st_mode);
  if (!is_pipe_) return;

  static std::mutex mutex;
  static std::map<std::pair<dev_t, ino_t>, std::shared_ptr<Copy>> pipes;
  const std::lock_guard lock(mutex);
  std::shared_ptr<Copy>& known = pipes[{status.st_dev, status.st_ino}];
  if (!known) known = std::make_shared<Copy>(ByteStream::open(path_), ~std::uint64_t{0});
  copy_ = known;
}

InputFile InputFile::unpacked_once(std::uint64_t most_bytes) const {
  InputFile kept = *this;
  if (!copy_) kept.copy_ = std::make_shared<Copy>(ByteStream::open(path_), most_bytes);
  return kept;
}

ByteStream InputFile::open() const {
  if (!copy_) return ByteStream::open(path_);
  return {path_.string(),
          [copy = copy_, offset = std::uint64_t{0}](char* bytes, std::size_t count) mutable {
            const std::size_t got = copy->read(offset, bytes, count);
            offset += got;
            return got;
          }};
}

}  // namespace weft::detail
