#include "base/files.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <random>
#include <weft/base/error.hpp>

#include "base/partial_files.hpp"

namespace weft::detail {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error))
    throw InputError("{}: this is a folder; name a file", path.string());
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw InputError("{}: cannot read it: {}", path.string(), std::strerror(errno));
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

void note_input(const fs::path& /*path*/) {}

fs::path scratch_path_for(const fs::path& target) {
  return fmt::format("{}.{:08x}.partial", target.string(), std::random_device{}());
}

OutputFile::OutputFile(fs::path path, FileKind /*kind*/) : path_(std::move(path)) {
  std::error_code error;
  const auto status = fs::status(path_, error);
  if (fs::is_directory(status))
    throw InputError("{}: this is a folder; name a file", path_.string());
  // Renaming over a device or a pipe would replace it, so those are written in place.
  if (fs::is_regular_file(status)) path_ = fs::canonical(path_);
  scratch_ = fs::is_other(status) ? path_ : scratch_path_for(path_);
  if (scratch_ != path_) partial_ = std::make_unique<PartialFile>(scratch_.c_str());
  stream_.open(scratch_, std::ios::binary);
  check();
}

OutputFile::~OutputFile() {
  std::error_code error;
  if (scratch_ != path_) fs::remove(scratch_, error);
}

void OutputFile::write(std::string_view text) {
  stream_.write(text.data(), static_cast<std::streamsize>(text.size()));
  check();
}

void OutputFile::commit() {
  stream_.close();
  check();
  if (scratch_ != path_) fs::rename(scratch_, path_);
}

void OutputFile::check() const {
  if (!stream_) {
    throw InputError("{}: cannot write it: {}; choose a folder that exists and has room",
                     path_.string(), std::strerror(errno));
  }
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
