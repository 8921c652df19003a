#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/table/row.hpp"
#include "formats/matrices/matrix_layout.hpp"

namespace weft::detail {

/// A square table with a row and a column for each node, as people and programs write one. Row i
/// and column i are the same node. docs/inputs.md says what it takes.
class MatrixTable {
 public:
  /// Throws an InputError if the text holds no such table. If it holds nothing like one, the
  /// message ends in `wanted`.
  MatrixTable(std::string_view text, std::string file, std::string_view wanted);

  std::size_t size() const { return order_.size(); }
  RowsAre rows_are() const { return rows_are_; }
  std::uint64_t line(std::size_t row) const { return rows_[order_[row]].line; }
  /// Without labels; empty where the file has nothing.
  std::string_view cell(std::size_t row, std::size_t column) const {
    return rows_[order_[row]].cells[columns_[column]];
  }

  /// 0 for an empty cell, and nothing if it is no number. Whether 1.500 has decimals or thousands
  /// follows from the other cells; where it does not, the constructor has thrown.
  std::optional<double> value(std::size_t row, std::size_t column) const;

 private:
  void settle_decimal_mark();

  std::string file_;
  std::vector<Row> rows_;
  std::vector<std::size_t> order_;    // for each node, its place in `rows_`
  std::vector<std::size_t> columns_;  // and among the cells
  RowsAre rows_are_ = RowsAre::sources;
  bool decimal_comma_ = false;
};

}  // namespace weft::detail
