#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <weft/base/error.hpp>

namespace weft::detail {

/// Turns CRLF and CR into LF, in a text that may come in pieces.
class LineEnds {
 public:
  /// Appends the next piece to `text`.
  void append(std::string_view piece, std::string& text);

 private:
  bool after_return_ = false;
};

/// The lines of a text, with their numbers for messages. The CSV library's line reader looks at one
/// byte at a time, which is too slow for a replay.
class Lines {
 public:
  /// Appends more text, whose lines end in LF. Returns false at the end.
  using Refill = std::function<bool(std::string& text)>;

  /// `name` is the file's, or empty if there is none.
  Lines(std::string name, Refill refill) : name_(std::move(name)), refill_(std::move(refill)) {}
  Lines(std::string name, std::string_view text);

  /// The next line, which stays valid until the next call. An LF follows it in memory.
  std::optional<std::string_view> next() {
    std::size_t end = std::string_view(text_).find('\n', next_);
    if (end == std::string::npos) end = read_more();
    if (end == std::string::npos) return std::nullopt;
    ++number_;
    const std::size_t start = std::exchange(next_, end + 1);
    return std::string_view(&text_[start], end - start);
  }

  const std::string& name() const { return name_; }
  /// Of the last line, from 1.
  std::uint64_t number() const { return number_; }
  /// "file:line", or "line N" without a name.
  std::string place(std::uint64_t line) const;

 private:
  /// Returns the end of the next line, if there is one.
  std::size_t read_more();

  std::string name_;
  Refill refill_;
  std::string text_;
  std::size_t next_ = 0;
  std::uint64_t number_ = 0;
};

}  // namespace weft::detail
