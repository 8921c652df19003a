#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace weft::detail {

/// One line of a table, split into cells. Every table that weft reads is split here.
class Row {
 public:
  /// In place of a separator: find it out from the line.
  static constexpr char kAnySeparator = '\0';

  Row() = default;
  Row(const Row&) = delete;
  Row(Row&&) = default;
  Row& operator=(const Row&) = delete;
  Row& operator=(Row&&) = default;
  ~Row() = default;

  /// Splits at a comma, a semicolon, a tab, a bar or runs of white space, which ' ' stands for. A
  /// comment ends the row, except in the cells that `free_text` marks. Returns false if a quote is
  /// not closed, and then that cell is the rest of the line.
  bool split(std::string_view text, char known_separator = kAnySeparator,
             const std::vector<bool>& free_text = {});

  /// Makes the words of `comment` the cells, since they may be a header. The row stays a comment.
  void split_comment();

  /// The cells up to the last that is not empty.
  std::size_t width() const;
  /// How many cells hold a number, and how many hold anything else.
  std::size_t numbers() const;
  std::size_t texts() const;

  /// Without quotes and the spaces around them. None for a blank line, a comment, a ruled line or
  /// a code fence.
  std::vector<std::string_view> cells;
  std::string_view comment;  ///< the text after the comment's mark, if the line is only that
  char separator = ' ';
  std::uint64_t line = 0;

 private:
  std::vector<char> text_;  // which the views are of; unlike a string's, it stays put in a move
};

}  // namespace weft::detail
