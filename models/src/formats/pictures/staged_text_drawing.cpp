#include <fmt/core.h>

#include <array>
#include <weft/base/error.hpp>

#include "formats/pictures/staged_picture.hpp"
#include "formats/reports/text_table.hpp"

namespace weft::detail {
namespace {

class Canvas {
 public:
  void put(std::size_t row, std::size_t column, std::string_view glyph) { at(row, column) = glyph; }

  void write(std::size_t row, std::size_t column, std::string_view ascii) {
    for (const char letter : ascii) put(row, column++, {&letter, 1});
  }

  void horizontal(std::size_t row, std::size_t first, std::size_t end, bool heavy) {
    for (std::size_t column = first; column < end; ++column) put(row, column, heavy ? "━" : "─");
  }

  /// Draw these after all horizontal lines, which they cross.
  void vertical(std::size_t column, std::size_t from, std::size_t to, bool heavy) {
    const bool down = to > from;
    for (std::size_t row = std::min(from, to) + 1; row < std::max(from, to); ++row) {
      std::string& cell = at(row, column);
      cell = cell == "─"   ? (heavy ? "╂" : "┼")
             : cell == "━" ? (heavy ? "╋" : "┿")
                           : (heavy ? "┃" : "│");
    }
    put(from, column, down ? (heavy ? "┓" : "┐") : (heavy ? "┛" : "┘"));
    put(to, column, down ? (heavy ? "┗" : "└") : (heavy ? "┏" : "┌"));
  }

  std::string text() const {
    std::string text;
    for (const auto& row : cells_) {
      for (const std::string& cell : row) text += cell;
      text += '\n';
    }
    return text;
  }

 private:
  std::string& at(std::size_t row, std::size_t column) {
    if (row >= cells_.size()) cells_.resize(row + 1);
    if (column >= cells_[row].size()) cells_[row].resize(column + 1, " ");
    return cells_[row][column];
  }

  std::vector<std::vector<std::string>> cells_;
};

// The ports of neighbouring ranks lie on rows of different parity, so no two wires overlap.
std::size_t row_of(std::uint32_t rank, std::uint32_t position) {
  return 1 + 2 * position + rank % 2;
}

char letter_of(const StagedPicture::Switch& drawn) {
  if (drawn.conflict) return '!';
  if (drawn.dead) return '#';
  if (drawn.state) return "=XUL"[raw(*drawn.state)];
  return drawn.joins != 0 ? '*' : ' ';
}

}  // namespace

std::string staged_text_drawing(const RoutePlan& plan) {
  const StagedNetwork& network = plan.network();
  const std::uint32_t ports = network.ports();
  if (ports > kMaxTextPorts)
    throw OptionError(
        "draw", fmt::format("a terminal has room for {} ports at most; use --svg", kMaxTextPorts));
  const StagedPicture picture(plan, std::nullopt);
  constexpr std::size_t kBoxWidth = 5;
  const std::size_t gap = ports + 2;
  Canvas canvas;

  std::size_t x = network.address_bits() + 1;
  for (std::uint32_t rank = 0; rank <= network.columns(); ++rank, x += gap + kBoxWidth) {
    const auto used = [&](std::uint32_t from) { return picture.link_used[rank * ports + from]; };
    const Permutation& links = network.links(rank);
    for (std::uint32_t from = 0; from < ports; ++from) {
      canvas.horizontal(row_of(rank, from), x, x + 1 + from, used(from));
      canvas.horizontal(row_of(rank + 1, links[from]), x + 2 + from, x + gap, used(from));
    }
    for (std::uint32_t from = 0; from < ports; ++from) {
      canvas.vertical(x + 1 + from, row_of(rank, from), row_of(rank + 1, links[from]), used(from));
      const std::string label = binary(from, network.address_bits());
      if (rank == 0) canvas.write(row_of(0, from), 0, label);
      if (rank == network.columns()) canvas.write(row_of(rank + 1, from), x + gap + 1, label);
    }
    if (rank == network.columns()) break;

    canvas.write(0, x + gap - 1, fmt::format("stage {}", network.stage_number(rank)));
    for (std::uint32_t upper = 0; upper < ports; upper += 2) {
      const std::size_t top = row_of(rank + 1, upper);
      const std::string letter(1, letter_of(picture.switches[network.switch_index(rank, upper)]));
      const std::array<std::array<std::string_view, kBoxWidth>, 3> box{
          {{"╔", "═", "═", "═", "╗"}, {"║", " ", letter, " ", "║"}, {"╚", "═", "═", "═", "╝"}}};
      for (std::size_t cell = 0; cell < 3 * kBoxWidth; ++cell)
        canvas.put(top + cell / kBoxWidth, x + gap + cell % kBoxWidth,
                   box[cell / kBoxWidth][cell % kBoxWidth]);
    }
  }
  return canvas.text() +
         "= straight  X exchange  U L upper, lower broadcast  ! conflict  * differs by pass  # "
         "dead\n";
}

}  // namespace weft::detail
