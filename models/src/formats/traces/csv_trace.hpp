#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <memory>
#include <span>

#include "base/files.hpp"
#include "formats/text/trace_stream.hpp"
#include "traffic/replay.hpp"

namespace weft::detail {

/// Reads the CSV traces of docs/traces.md.
std::unique_ptr<TraceReader> make_csv_reader(std::unique_ptr<ByteStream> bytes,
                                             const Fabric& fabric);

/// Writes the packets of a run as such a trace, compressed if the name ends in .gz, .bz2, .xz or
/// .zst. Give `write` to SimOptions::on_offer.
class TraceWriter {
 public:
  TraceWriter(const std::filesystem::path& path, const Fabric& fabric);

  void write(Cycle cycle, std::span<const Packet> packets);

  /// The file appears only now. A replay stops after as many cycles as the run had, with warm-up.
  void finish(std::uint64_t cycles);

 private:
  void flush();
  void check(bool succeeded) const;

  std::filesystem::path path_;
  Fabric fabric_;
  OutputFile file_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  fmt::memory_buffer text_;
  bool has_vias_;
  std::uint64_t next_id_ = 0;
};

/// The flits that carry this many bytes.
inline std::uint64_t flits_for(std::uint64_t bytes, const Fabric& fabric) {
  const std::uint64_t width = fabric.hardware().width;
  return (8 * std::min<std::uint64_t>(bytes, ~0U) + width - 1) / width;
}

}  // namespace weft::detail
