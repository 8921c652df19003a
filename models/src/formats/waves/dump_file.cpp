#include "formats/waves/dump_file.hpp"

#include <weft/base/error.hpp>

namespace weft::detail {

DumpFile::DumpFile(const std::filesystem::path& path)
    : path_(path),
      file_(path, *kind_written_by("waves", path)),
      hierarchy_(file_.scratch_path().string() + ".hier"),
      partial_hierarchy_(hierarchy_.c_str()) {
  if (kind_written_by("waves", path) != FileKind::fst) return;
  converter_.emplace(std::vector<std::string>{"vcd2fst", "--vcdname=-",
                                              "--fstname=" + file_.scratch_path().string()},
                     "gtkwave");
}

DumpFile::~DumpFile() {
  if (!converter_) return;
  converter_.reset();
  std::error_code error;
  std::filesystem::remove(hierarchy_, error);
}

void DumpFile::write(std::string_view text) {
  converter_ ? converter_->write(text) : file_.write(text);
}

void DumpFile::complete() {
  // vcd2fst exits with 0 after a write that failed, so its file is read back.
  const auto reads_back = [&] {
    return Process({"fst2vcd", "--fstname=" + file_.scratch_path().string(), "--output=/dev/null"},
                   "gtkwave")
        .wait()
        .succeeded;
  };
  if (converter_ && !(converter_->wait().succeeded && reads_back())) {
    throw ToolError(
        "{}: vcd2fst cannot write it whole; check the room on its disk and in /tmp, and the limit "
        "on "
        "the size of files, or dump fewer cycles",
        path_.string());
  }
  file_.complete();
}

}  // namespace weft::detail
