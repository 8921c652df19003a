#pragma once

#include <memory>

#include "traffic/replay.hpp"

namespace weft::detail {

/// A trace whose records are lines of text.
class NumberedTraceReader : public TraceReader {
 public:
  /// Of the last record.
  virtual std::uint64_t line() const = 0;
  virtual std::string place_of(std::uint64_t line) const = 0;
  /// Whether the file gives ids, which are otherwise the numbers of its rows.
  virtual bool has_ids() const = 0;

  std::string place() const final { return place_of(line()); }
};

/// Reads the whole trace, and gives its records in order of cycle and then of id, as if the file
/// had been written so.
std::unique_ptr<TraceReader> sorted_by_cycle(std::unique_ptr<NumberedTraceReader> reader,
                                             bool with_dependencies);

}  // namespace weft::detail
