#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <weft/base/error.hpp>

#include "base/table/row.hpp"

// Which rows and cells of a file are the matrix, and which node each belongs to.
namespace weft::detail {

/// The file is something else altogether. The caller adds to the message what it should be.
class NoMatrix : public InputError {
 public:
  using InputError::InputError;
};

/// What the labels say that the rows are.
enum class RowsAre : std::uint8_t { sources, destinations, unclear };

struct MatrixLayout {
  std::vector<std::size_t> rows;     ///< for each node, its place among the rows of the file
  std::vector<std::size_t> columns;  ///< and among the cells of a row
  RowsAre rows_are = RowsAre::sources;
};

/// If a header names the same nodes as the labels of the rows do. Throws an InputError if it names
/// only some of them.
std::optional<MatrixLayout> layout_by_names(const std::vector<Row>& rows, const std::string& file);

/// Row by row and column by column, without titles, labels and notes. Throws an InputError unless
/// that is square.
MatrixLayout layout_by_position(const std::vector<Row>& rows, const std::string& file);

/// Whether a cell says that there is nothing.
inline bool is_blank_entry(std::string_view cell) {
  return cell.empty() || cell == "-" || cell == "\u2013" || cell == "\u2014";
}

/// Whether a label is that of a spreadsheet's totals.
bool is_total(std::string_view label);

/// The number at the end of a label, as in "3" and "GPU 3".
std::optional<std::uint64_t> label_number(std::string_view label);

}  // namespace weft::detail
