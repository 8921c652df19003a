#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <weft/base/error.hpp>

#include "formats/text/byte_stream.hpp"

namespace weft::detail {

/// There was no room for the copy of a pipe or of an unpacked file.
class NoRoomForCopy : public InputError {
 public:
  using InputError::InputError;
};

/// A file that can be read any number of times, and by many threads, even if it is a pipe. Of a
/// pipe, the process keeps what has been read: a little in memory, and the rest in a nameless
/// temporary file.
class InputFile {
 public:
  /// Notes the file as an input. Throws an InputError if it is missing, or a folder.
  explicit InputFile(std::filesystem::path path);

  /// The same, but it keeps up to `most_bytes` as it would of a pipe, so as to unpack them once.
  InputFile unpacked_once(std::uint64_t most_bytes) const;

  const std::filesystem::path& path() const { return path_; }
  bool is_pipe() const { return is_pipe_; }
  ByteStream open() const;

 private:
  class Copy;

  std::filesystem::path path_;
  bool is_pipe_ = false;
  std::shared_ptr<Copy> copy_;
};

}  // namespace weft::detail
