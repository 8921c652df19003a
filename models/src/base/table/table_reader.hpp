#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/table/header.hpp"
#include "base/table/lines.hpp"
#include "base/table/row.hpp"

namespace weft::detail {

/// Reads a table of records, such as a trace or a route table, row by row and column by name.
/// docs/inputs.md says what it takes. Columns are numbered as in the layout.
class TableReader {
 public:
  using OnComment = std::function<void(std::string_view text)>;

  /// Reads up to the first record. Throws an InputError for a header that it does not understand.
  TableReader(Lines lines, const Layout& layout, OnComment on_comment = {});

  /// Whether the table has a header, or else a record.
  bool found() const { return found_; }
  bool has(std::size_t column) const { return cell_of_[column] != Layout::kNone; }
  const TableHeader& header() const { return header_; }
  char separator() const { return separator_; }

  /// Moves to the next record. Returns false at the end.
  bool next() {
    return next([](std::string_view /*line*/) { return false; }) != Got::nothing;
  }

  enum class Got { nothing, taken, cells };

  /// The same, but `take(line)` sees each line first, and returns true if it has read the record
  /// itself. Most lines of a long table are plain enough for that, which is much faster.
  template <typename Take>
  Got next(Take take) {
    while (!std::exchange(has_record_, false)) {
      const auto text = lines_.next();
      if (!text) return Got::nothing;
      row_.line = lines_.number();
      if (take(*text)) return Got::taken;
      has_record_ = read_record(*text);
    }
    return Got::cells;
  }

  /// Of this record; empty if it has none in that column.
  std::string_view cell(std::size_t column) const {
    return cell_of_[column] < row_.cells.size() ? row_.cells[cell_of_[column]] : std::string_view();
  }
  /// The whole number in a cell, which must have one.
  std::uint64_t number(std::size_t column) const;
  /// Appends the whole numbers of a column that holds a list.
  void numbers(std::size_t column, std::string_view separators,
               std::vector<std::uint64_t>& list) const;

  std::uint64_t line() const { return row_.line; }
  const Lines& lines() const { return lines_; }

  template <typename... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    throw InputError("{}: {}", lines_.place(line()),
                     fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  void find_header();
  void choose_header(const std::vector<Row>& above);
  bool is_header(const Row& row, const TableHeader& header, bool in_comment) const;
  void use(TableHeader header, std::uint64_t line);
  void split(std::string_view text);
  bool read_record(std::string_view text);
  void read_first_record(std::string_view text);
  void refuse_other_header();
  void check_width();
  std::string required_names() const;
  std::uint64_t number_in(std::string_view text, std::size_t column) const;

  Lines lines_;
  Layout layout_;
  OnComment on_comment_;
  TableHeader header_;
  std::vector<std::string> header_cells_;  // to know it again, where files were joined
  std::vector<std::size_t> cell_of_;       // for each column
  std::vector<bool> ignored_;              // for each cell
  std::size_t fewest_cells_ = 0;
  bool list_runs_on_ = false;  // whether cells past the header belong to the list
  bool expects_units_ = false;
  char separator_ = Row::kAnySeparator;
  Row row_;
  bool has_record_ = false;
  bool found_ = false;
};

}  // namespace weft::detail
