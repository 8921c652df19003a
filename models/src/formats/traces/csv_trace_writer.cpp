#include <archive.h>
#include <archive_entry.h>

#include "base/text.hpp"
#include "formats/traces/csv_trace.hpp"
#include "formats/traces/csv_trace_words.hpp"

namespace weft::detail {

TraceWriter::TraceWriter(const std::filesystem::path& path, const Fabric& fabric)
    : path_(path),
      fabric_(fabric),
      file_(path),
      archive_(archive_write_new(), archive_write_free),
      has_vias_(!csv_trace::via_column(fabric).empty()) {
  const std::string extension = canonical_name(path.extension().string());
  const auto add_filter = extension == ".gz"    ? archive_write_add_filter_gzip
                          : extension == ".bz2" ? archive_write_add_filter_bzip2
                          : extension == ".xz"  ? archive_write_add_filter_xz
                          : extension == ".zst" ? archive_write_add_filter_zstd
                                                : archive_write_add_filter_none;
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  check(add_filter(archive_.get()) == ARCHIVE_OK &&
        archive_write_set_format_raw(archive_.get()) == ARCHIVE_OK &&
        archive_write_set_bytes_in_last_block(archive_.get(), 1) == ARCHIVE_OK &&
        archive_write_open_filename(archive_.get(), file_.scratch_path().c_str()) == ARCHIVE_OK &&
        archive_write_header(archive_.get(), entry.get()) == ARCHIVE_OK);
  fmt::format_to(fmt::appender(text_), "{} {}\ncycle,source,destination,size{}{}{}{},id\n",
                 csv_trace::kVersionMark, csv_trace::kVersion,
                 fabric.hardware().classes > 1 ? ",class" : "",
                 fabric.hardware().broadcast ? ",mask" : "", has_vias_ ? "," : "",
                 csv_trace::via_column(fabric));
}

void TraceWriter::write(Cycle cycle, std::span<const Packet> packets) {
  const std::uint32_t classes = fabric_.hardware().classes;
  const auto put = [&](std::uint64_t number, char after) {
    const fmt::format_int digits(number);
    text_.append(digits.data(), digits.data() + digits.size());
    text_.push_back(after);
  };
  for (const Packet& packet : packets) {
    put(raw(cycle), ',');
    put(raw(packet.source) / classes, ',');
    if (packet.group == nullptr) put(raw(packet.destination) / classes, ',');
    for (std::uint32_t terminal = 0; packet.group != nullptr && terminal < fabric_.terminals();
         ++terminal) {
      if (packet.group->test(terminal)) put(terminal / classes, ' ');
    }
    text_[text_.size() - 1] = ',';
    put(packet.flits, ',');
    if (classes > 1) put(raw(packet.source) % classes, ',');
    if (fabric_.hardware().broadcast) put(packet.mask, ',');
    if (has_vias_) put(raw(packet.via), ',');
    packet.id == next_id_ ? text_.push_back('\n') : put(packet.id, '\n');
    next_id_ = packet.id + 1;
  }
  if (text_.size() >= ByteStream::kStartBytes) flush();
}

void TraceWriter::finish(std::uint64_t cycles) {
  if (cycles > 0) fmt::format_to(fmt::appender(text_), "{} {}\n", csv_trace::kEndMark, cycles - 1);
  flush();
  check(archive_write_close(archive_.get()) == ARCHIVE_OK);
  file_.commit();
}

void TraceWriter::flush() {
  check(archive_write_data(archive_.get(), text_.data(), text_.size()) >= 0);
  text_.clear();
}

void TraceWriter::check(bool succeeded) const {
  if (succeeded) return;
  const char* const cause = archive_error_string(archive_.get());
  throw InputError("{}: cannot write it: {}; choose a folder that exists and has room",
                   path_.string(), cause != nullptr ? cause : "the write failed");
}

}  // namespace weft::detail
