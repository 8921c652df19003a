#include "formats/text/trace_stream.hpp"

#include <archive.h>

#include <cstring>
#include <limits>

#define CSV_IO_NO_THREAD
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-truncation"  // it cuts long file names short
#endif
#include <libfccp/csv.h>
#pragma GCC diagnostic pop

namespace weft::detail {
namespace {

constexpr std::size_t kBlockBytes = 1U << 16;
constexpr std::size_t kLongestLine = 1U << 24;

template <char Separator>
const char* field_end(const char* field) {
  try {
    return io::double_quote_escape<Separator, '"'>::find_next_column_end(field);
  } catch (const io::error::escaped_string_not_closed&) {
    return nullptr;
  }
}

}  // namespace

ByteStream::ByteStream(const std::filesystem::path& path)
    : name_(path.string()), archive_(archive_read_new(), archive_read_free) {
  for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd,
                             archive_read_support_format_empty, archive_read_support_format_raw})
    support(archive_.get());
  if (archive_read_open_filename(archive_.get(), path.c_str(), kStartBytes) != ARCHIVE_OK) fail();
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  ended_ = status == ARCHIVE_EOF;
  if (status != ARCHIVE_OK && !ended_) fail();
  start_.resize(kStartBytes);
  start_.resize(unpack(start_.data(), start_.size()));
}

std::size_t ByteStream::read(char* bytes, std::size_t count) {
  const std::size_t known = start_.copy(bytes, count, start_read_);
  start_read_ += known;
  return known + unpack(bytes + known, count - known);
}

std::size_t ByteStream::unpack(char* bytes, std::size_t count) {
  std::size_t done = 0;
  while (done < count && !ended_) {
    const auto more = archive_read_data(archive_.get(), bytes + done, count - done);
    if (more < 0) fail();
    ended_ = more == 0;
    done += more;
  }
  return done;
}

void ByteStream::fail() const {
  const char* const cause = archive_error_string(archive_.get());
  throw InputError("{}: cannot read it: {}; check that the file is whole", name_,
                   cause != nullptr ? cause : "the data is damaged");
}

LineStream::LineStream(std::unique_ptr<ByteStream> bytes) : bytes_(std::move(bytes)) {
  std::string mark = "\xEF\xBB\xBF";
  if (bytes_->start().starts_with(mark)) bytes_->read(mark.data(), mark.size());
}

std::size_t LineStream::read_more() {
  text_.erase(0, std::exchange(next_, 0));
  while (text_.size() < kLongestLine) {
    const std::size_t known = text_.size();
    text_.resize(known + kBlockBytes);
    text_.resize(known + bytes_->read(&text_[known], kBlockBytes));
    if (text_.empty()) return std::string::npos;
    if (text_.size() == known) text_ += '\n';
    if (const std::size_t end = text_.find('\n', known); end != std::string::npos) return end;
  }
  fail("the line is over the limit of 16 MiB; give one packet a line");
}

FieldEnd field_end_for(char separator) {
  switch (separator) {
    case ',':
      return field_end<','>;
    case ';':
      return field_end<';'>;
    case '\t':
      return field_end<'\t'>;
    case '|':
      return field_end<'|'>;
    default:
      return field_end<' '>;
  }
}

}  // namespace weft::detail
