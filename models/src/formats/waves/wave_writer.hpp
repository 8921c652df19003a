#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>
#include <weft/formats/waves.hpp>

#include "base/files.hpp"
#include "base/process.hpp"
#include "formats/waves/wave_signals.hpp"

namespace weft::detail {

/// Dumps one or more circuits of a fabric into one file, with a GTKWave layout beside it.
class WaveWriter {
 public:
  /// Each view is a top scope. `internals`, if not null, must outlive the writer.
  WaveWriter(Fabric fabric, WaveOptions options, std::vector<std::string> views,
             InternalTrace* internals);

  /// Takes the probed snapshot of each view. Call it for every cycle for which `wants` holds.
  void record(Cycle cycle, std::span<const Snapshot* const> snapshots, bool mismatch = false);
  bool wants(Cycle cycle) const {
    return raw(cycle) < options_.first_cycle || raw(cycle) - options_.first_cycle < options_.cycles;
  }

  /// Completes the files, and returns a sentence for the user.
  std::string finish();

 private:
  void declare();
  void write(std::string_view text);

  Fabric fabric_;
  WaveOptions options_;
  std::vector<std::string> views_;
  InternalTrace* internals_;
  std::vector<WaveSignal> signals_;
  std::vector<WaveSampler> samplers_;
  std::vector<std::string> values_;
  OutputFile file_;
  std::optional<Process> converter_;
  std::uint64_t recorded_ = 0;
  bool ends_in_mismatch_ = false;
};

}  // namespace weft::detail
