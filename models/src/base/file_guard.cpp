#include <weft/base/error.hpp>
#include <weft/base/file_guard.hpp>

#include "base/file_ledger.hpp"
#include "base/files.hpp"

namespace weft {

using namespace detail;

FileGuard::FileGuard() : ledger_(std::make_unique<FileLedger>()) {}

FileGuard::~FileGuard() = default;

void FileGuard::expect_output(const std::string& option, const std::filesystem::path& path) {
  const std::optional<FileKind> kind = kind_written_by(option, path);
  if (!kind) return;
  try {
    ledger_->expect_output(path, option);
    require_writable(path, *kind);
  } catch (const InputError& error) {
    throw OptionError(option, error.what());
  }
}

bool FileGuard::takes_standard_output() const { return ledger_->holds("-"); }

}  // namespace weft
