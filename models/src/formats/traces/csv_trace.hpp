#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <memory>
#include <span>

#include "base/files.hpp"
#include "base/table/lines.hpp"
#include "traffic/replay.hpp"

struct archive;

namespace weft::detail {

/// Whether the rows of a CSV trace are in order of cycle. It stops a million rows past `horizon`.
bool is_in_order(Lines lines, std::uint64_t horizon);

/// Reads the CSV traces of docs/traces.md. Rows that are not `in_order` are sorted in memory.
std::unique_ptr<TraceReader> make_csv_reader(Lines lines, const Fabric& fabric, bool in_order,
                                             bool with_dependencies);

/// Writes the packets of a run as such a trace, compressed if the name ends in .gz, .bz2, .xz or
/// .zst. Give `write` to SimOptions::on_offer.
class TraceWriter {
 public:
  TraceWriter(const std::filesystem::path& path, const Fabric& fabric);

  void write(Cycle cycle, std::span<const Packet> packets);

  /// The file appears only now. `cycles` counts the warm-up too, and a replay's digest covers them.
  void finish(std::uint64_t cycles);

 private:
  void flush();
  void check(bool succeeded) const;

  std::filesystem::path path_;
  Fabric fabric_;
  OutputFile file_;
  std::string packed_;  // what the compressor has given, and the file has not yet got
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  fmt::memory_buffer text_;
  bool has_vias_;
  std::uint64_t next_id_ = 0;
};

}  // namespace weft::detail
