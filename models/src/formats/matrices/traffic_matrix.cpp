#include "formats/matrices/traffic_matrix.hpp"

#include <cmath>
#include <weft/base/error.hpp>

#include "base/text.hpp"
#include "formats/matrices/matrix_table.hpp"
#include "formats/text/foreign_kinds.hpp"
#include "formats/text/text_file.hpp"

namespace weft::detail {

TrafficMatrix read_traffic_matrix(const std::filesystem::path& path) {
  constexpr std::string_view kWanted = "give N lines of N numbers, with a row for each source";
  const std::string text = read_text_file(path);
  refuse_foreign_text(path, text, kWanted);
  const MatrixTable table(text, path, kWanted);
  TrafficMatrix matrix{{}, path};
  for (std::size_t row = 0; row < table.size(); ++row) {
    std::vector<double>& weights = matrix.weights.emplace_back();
    for (std::size_t column = 0; column < table.size(); ++column) {
      const auto weight = table.value(row, column);
      if (!weight || *weight < 0 || !std::isfinite(*weight)) {
        throw InputError("{}:{}: {} is not a weight; give a number, 0 or more", path.string(),
                         table.line(row), quote(table.cell(row, column)));
      }
      weights.push_back(*weight);
    }
  }
  if (table.rows_are() == RowsAre::sources) return matrix;
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (std::size_t column = 0; column < row; ++column) {
      auto& weights = matrix.weights;
      if (table.rows_are() == RowsAre::unclear && weights[row][column] != weights[column][row]) {
        throw InputError(
            "{}: the corner of the header may mean that the rows are destinations; give a row for "
            "each source, and write 'source' there",
            path.string());
      }
      std::swap(weights[row][column], weights[column][row]);
    }
  }
  return matrix;
}

}  // namespace weft::detail
