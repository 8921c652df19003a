#include "base/build_cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <weft/base/error.hpp>

#include "base/cache_folder.hpp"
#include "base/content_hash.hpp"
#include "base/files.hpp"

namespace weft::detail {
namespace {

namespace fs = std::filesystem;

// Makes a second run wait for the first one's build, and clears the work folder of either.
class BuildLock {
 public:
  explicit BuildLock(const fs::path& stem)
      : folder_(stem.string() + ".build"),
        file_(open((stem.string() + ".lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666)) {
    if (file_ < 0)
      throw InputError("{}: cannot write there: {}; set WEFT_CACHE to another folder",
                       stem.parent_path().string(), std::strerror(errno));
    flock(file_, LOCK_EX);
    clear();
  }
  BuildLock(const BuildLock&) = delete;
  BuildLock& operator=(const BuildLock&) = delete;
  ~BuildLock() {
    clear();
    close(file_);
  }

  const fs::path& folder() const { return folder_; }

 private:
  void clear() const {
    std::error_code error;
    fs::remove_all(folder_, error);
  }

  fs::path folder_;
  int file_;
};

}  // namespace

fs::path cached_file(std::string_view recipe, const std::string& extension,
                     const std::function<void(const fs::path&, const std::string&)>& build) {
  const fs::path stem = cache_folder() / content_hash(recipe);
  fs::path path = stem.string() + extension;
  if (fs::exists(path)) return path;
  make_folder(stem.parent_path());
  const BuildLock lock(stem);
  if (fs::exists(path)) return path;
  make_folder(lock.folder());
  const std::string product = "product" + extension;
  build(lock.folder(), product);
  fs::rename(lock.folder() / product, path);
  return path;
}

}  // namespace weft::detail
