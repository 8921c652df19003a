#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <weft/base/error.hpp>

struct archive;

namespace weft::detail {

/// The bytes of a file or a pipe, which may be compressed by gzip, bzip2, xz or zstd.
class ByteStream {
 public:
  static constexpr std::size_t kStartBytes = 1U << 16;

  explicit ByteStream(const std::filesystem::path& path);

  const std::string& name() const { return name_; }
  /// The first bytes, which `read` gives too.
  std::string_view start() const { return start_; }
  /// Gives fewer only at the end.
  std::size_t read(char* bytes, std::size_t count);

 private:
  std::size_t unpack(char* bytes, std::size_t count);
  [[noreturn]] void fail() const;

  std::string name_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  bool ended_ = false;
  std::string start_;
  std::size_t start_read_ = 0;
};

/// The lines of such a stream. The CSV library's line reader looks at one byte at a time, which is
/// too slow for a replay.
class LineStream {
 public:
  explicit LineStream(std::unique_ptr<ByteStream> bytes);

  /// Without its line end, and valid until the next call; null at the end.
  const char* next() {
    ++line_;
    std::size_t end = std::string_view(text_).find('\n', next_);
    if (end == std::string::npos) end = read_more();
    if (end == std::string::npos) return nullptr;
    text_[end > next_ && text_[end - 1] == '\r' ? end - 1 : end] = '\0';
    return &text_[std::exchange(next_, end + 1)];
  }

  const std::string& name() const { return bytes_->name(); }
  std::string place() const { return fmt::format("{}:{}", name(), line_); }

  template <typename... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    throw InputError("{}: {}", place(), fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  /// Returns the end of the next line, if there is one.
  std::size_t read_more();

  std::unique_ptr<ByteStream> bytes_;
  std::string text_;
  std::size_t next_ = 0;
  std::uint64_t line_ = 0;
};

/// The end of the CSV field that starts here, or null if a quote is not closed.
using FieldEnd = const char* (*)(const char* field);
/// For one of `kSeparators`, or a space.
FieldEnd field_end_for(char separator);
inline constexpr std::string_view kSeparators = ",;\t|";

}  // namespace weft::detail
