#include "formats/text/byte_stream.hpp"

#include <archive.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <memory>
#include <weft/base/error.hpp>

namespace weft::detail {
namespace {

// libarchive does not check gzip's checksum, so zlib reads the file first. It passes on whatever is
// not gzip.
class Unpacker {
 public:
  explicit Unpacker(const std::filesystem::path& path)
      : name_(path.string()),
        file_(gzopen(path.c_str(), "rbe"), gzclose),
        archive_(nullptr, archive_read_free) {
    if (!file_) throw InputError("{}: cannot read it: {}", name_, std::strerror(errno));
    gzbuffer(file_.get(), ByteStream::kBlockBytes / 2);
    archive_.reset(archive_read_new());
    for (const auto support : {archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                               archive_read_support_filter_zstd, archive_read_support_format_empty,
                               archive_read_support_format_raw})
      support(archive_.get());
    if (archive_read_open(archive_.get(), this, nullptr, next_block, nullptr) != ARCHIVE_OK) fail();
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    empty_ = status == ARCHIVE_EOF;
    if ((status != ARCHIVE_OK && !empty_) || !gzip_error_.empty()) fail();
  }

  ByteStream::Packing packing() const {
    if (gzdirect(file_.get()) == 0) return ByteStream::Packing::gzip;
    return archive_filter_count(archive_.get()) > 1 ? ByteStream::Packing::other
                                                    : ByteStream::Packing::none;
  }

  std::size_t read(char* bytes, std::size_t count) {
    const auto got = empty_ ? 0 : archive_read_data(archive_.get(), bytes, count);
    if (got < 0 || !gzip_error_.empty()) fail();
    return got;
  }

 private:
  static la_ssize_t next_block(archive* /*archive*/, void* data, const void** block) {
    Unpacker& self = *static_cast<Unpacker*>(data);
    *block = self.block_.data();
    const int got = gzread(self.file_.get(), self.block_.data(), self.block_.size());
    int status = Z_OK;
    const std::string_view message = gzerror(self.file_.get(), &status);
    if (status == Z_OK) return got;
    self.gzip_error_ = message.substr(message.rfind(':') + 2);  // it starts with the file's name
    return ARCHIVE_FATAL;
  }

  [[noreturn]] void fail() const {
    const char* const cause =
        gzip_error_.empty() ? archive_error_string(archive_.get()) : gzip_error_.c_str();
    throw InputError("{}: the file is damaged or cut short ({}); get a whole copy of it", name_,
                     cause != nullptr ? cause : "it cannot be unpacked");
  }

  std::string name_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
  std::array<char, ByteStream::kBlockBytes> block_{};
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  std::string gzip_error_;
  bool empty_ = false;
};

}  // namespace

ByteStream::ByteStream(std::string name, Pull pull, Packing packing)
    : name_(std::move(name)), pull_(std::move(pull)), packing_(packing) {
  start_.resize(kBlockBytes);
  start_.resize(pull_all(start_.data(), start_.size()));
}

ByteStream ByteStream::open(const std::filesystem::path& path) {
  const auto unpacker = std::make_shared<Unpacker>(path);
  return {path.string(),
          [unpacker](char* bytes, std::size_t count) { return unpacker->read(bytes, count); },
          unpacker->packing()};
}

std::size_t ByteStream::read(char* bytes, std::size_t count) {
  const std::size_t known = start_.copy(bytes, count, start_read_);
  start_read_ += known;
  return known + pull_all(bytes + known, count - known);
}

void ByteStream::drain() {
  std::string block(kBlockBytes, '\0');
  while (!ended_) pull_all(block.data(), block.size());
}

std::size_t ByteStream::pull_all(char* bytes, std::size_t count) {
  std::size_t done = 0;
  while (done < count && !ended_) {
    const std::size_t more = pull_(bytes + done, count - done);
    ended_ = more == 0;
    done += more;
  }
  return done;
}

}  // namespace weft::detail
