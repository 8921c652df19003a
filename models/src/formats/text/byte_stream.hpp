#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace weft::detail {

/// The bytes of a file, from first to last.
class ByteStream {
 public:
  static constexpr std::size_t kBlockBytes = 1U << 16;

  /// Gives up to `count` of the next bytes, and 0 only at the end.
  using Pull = std::function<std::size_t(char* bytes, std::size_t count)>;

  enum class Packing { none, gzip, other };

  ByteStream(std::string name, Pull pull, Packing packing = Packing::none);

  /// Unpacks gzip, bzip2, xz and zstd, and throws an InputError where the data proves damaged.
  static ByteStream open(const std::filesystem::path& path);

  const std::string& name() const { return name_; }
  bool compressed() const { return packing_ != Packing::none; }
  bool is_gzip() const { return packing_ == Packing::gzip; }
  /// The first block, which `read` gives too.
  std::string_view start() const { return start_; }
  /// Gives fewer only at the end.
  std::size_t read(char* bytes, std::size_t count);
  /// Reads to the end, which is where a checksum shows damage.
  void drain();

 private:
  std::size_t pull_all(char* bytes, std::size_t count);

  std::string name_;
  Pull pull_;
  Packing packing_;
  bool ended_ = false;
  std::string start_;
  std::size_t start_read_ = 0;
};

}  // namespace weft::detail
