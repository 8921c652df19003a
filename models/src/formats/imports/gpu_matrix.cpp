#include "formats/imports/gpu_matrix.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <weft/base/error.hpp>

#include "base/text.hpp"

namespace weft::detail {
namespace {

// No GPU has more NVLinks than this, so a matrix that implies more is showing a switch.
constexpr std::uint32_t kMostLinksOnAGpu = 18;
constexpr std::uint32_t kMostLinksInABond = 1024;

struct Row {
  std::size_t line;
  std::vector<std::string_view> cells;
};

std::vector<Row> rows_of(std::string_view text, const auto& cells_of) {
  std::vector<Row> rows;
  std::size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    for (auto& cells : cells_of(line)) {
      if (!cells.empty()) rows.push_back({number, std::move(cells)});
    }
  }
  return rows;
}

// `links_in(cell, is_diagonal)` throws if the cell is not valid.
GpuSystem to_matrix(const std::vector<Row>& rows, const std::string& file, const auto& links_in) {
  GpuSystem gpus;
  double channels = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    auto& links = gpus.links.emplace_back();
    for (std::size_t column = 0; column < std::max(rows.size(), rows[row].cells.size()); ++column) {
      try {
        if (column >= std::min(rows.size(), rows[row].cells.size())) {
          throw InputError("the matrix is ragged: this row has {} and there are {}; make it square",
                           counted(rows[row].cells.size(), "entry", "entries"),
                           counted(rows.size(), "row"));
        }
        channels += links.emplace_back(links_in(rows[row].cells[column], row == column));
        if (links.back() > kMostLinksInABond)
          throw InputError("{} links are over the limit of {} for one pair", links.back(),
                           kMostLinksInABond);
        if (column < row && links.back() != gpus.links[column][row]) {
          throw InputError(
              "the matrix is asymmetric: this is {}, and row {}, column {} is {}; make them equal",
              quote(rows[row].cells[column]), column, row, quote(rows[column].cells[row]));
        }
        require_size(0, 0, channels);
      } catch (const InputError& error) {
        throw InputError("{}:{}: row {}, column {}: {}", file, rows[row].line, row, column,
                         error.what());
      }
    }
  }
  return gpus;
}

void decide_switched(GpuSystem& gpus, const std::string& file, std::optional<bool> given,
                     bool by_rule) {
  const std::size_t peers = gpus.links.size() - 1;
  const std::uint32_t bond = gpus.links[0].back();
  const bool all_alike =
      bond > 0 && std::all_of(gpus.links.begin(), gpus.links.end(), [&](const auto& row) {
        return static_cast<std::size_t>(std::count(row.begin(), row.end(), bond)) == peers;
      });
  if (given == true && !all_alike)
    throw OptionError(
        "nvswitch",
        fmt::format(
            "behind NVSwitch every pair shows the same NVk, and in {} they differ; use 'no'",
            file));
  gpus.switched = given.value_or(by_rule && all_alike && peers * bond > kMostLinksOnAGpu);
  if (given) {
    gpus.rule = "as given";
  } else if (by_rule && all_alike) {
    gpus.rule = fmt::format(
        "{} at NV{} would take {} links, and a GPU has at most {}; --nvswitch {} overrides this",
        counted(peers, "peer"), bond, peers * bond, kMostLinksOnAGpu, gpus.switched ? "no" : "yes");
  } else {
    gpus.rule =
        by_rule ? "the pairs do not all show one NVk" : "each entry counts the links of its pair";
  }
}

// Pastes keep colour codes with or without their escape character.
std::string without_colours(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t end = text[i] == '[' ? text.find_first_not_of("0123456789;", i + 1) : i;
    const bool is_code = text[i] == '[' && end < text.size() && text[end] == 'm';
    plain += is_code || text[i] == '\x1b' ? ' ' : text[i];
    if (is_code) i = end;
  }
  return plain;
}

std::optional<std::uint64_t> gpu_number(std::string_view word) {
  return canonical_name(word.substr(0, 3)) == "gpu" ? parse_unsigned(word.substr(3)) : std::nullopt;
}

bool is_p2p_cell(std::string_view cell) {
  const auto statuses = words("ok ns cns gns tns dr u");
  return std::find(statuses.begin(), statuses.end(), canonical_name(cell)) != statuses.end();
}

struct Block {
  std::size_t columns = 0;  // GPUs in the header, if there is one
  std::vector<Row> rows;
};

// The first table of GPU rows that is not one of `topo -p2p`. A row's label is dropped.
Block find_block(std::string_view plain) {
  Block block;
  for (Row& row : rows_of(plain, [](std::string_view line) {
         return std::array{words(line, " \t|,;\">#`*\xC2\xA0")};
       })) {
    const auto label = std::find_if(row.cells.begin(), row.cells.end(), gpu_number);
    if (label == row.cells.end() || label + 1 == row.cells.end()) continue;
    const bool is_header = gpu_number(label[1]) || canonical_name(label[1]) == "cpu" ||
                           (*gpu_number(*label) == 0 && canonical_name(label[1]) != "x");
    if (!block.rows.empty() && (is_header || *gpu_number(*label) == 0)) break;
    if (is_header) block.columns = std::count_if(label, row.cells.end(), gpu_number);
    if (is_header || std::any_of(label, row.cells.end(), is_p2p_cell)) continue;
    if (*gpu_number(*label) == block.rows.size())
      block.rows.push_back({row.line, {label + 1, row.cells.end()}});
  }
  return block;
}

std::uint32_t links_in_path(std::string_view cell, bool is_diagonal) {
  const std::string name = canonical_name(cell);
  if (is_diagonal != (name == "x"))
    throw InputError(
        "X belongs on the diagonal and nowhere else, and this is {}; paste the row whole",
        quote(cell));
  if (const auto count = name.starts_with("nv") ? parse_unsigned(name.substr(2)) : std::nullopt)
    return std::min<std::uint64_t>(*count, ~0U);
  const auto paths = words("x sys soc node phb pxb pix c2c");
  if (std::find(paths.begin(), paths.end(), name) == paths.end())
    throw InputError("{} is not a connection such as NV2, PIX or SYS; paste the row whole",
                     quote(cell));
  return 0;
}

std::uint32_t links_in_number(std::string_view cell, bool is_diagonal) {
  const auto number = parse_real(cell);
  if (!number || *number < 0 || *number != std::floor(*number) || *number > ~0U)
    throw InputError("{} is not a whole number; give the number of links, or 0", quote(cell));
  if (is_diagonal && *number != 0)
    throw InputError("the diagonal is {}, and must be 0, as nothing links to itself", quote(cell));
  return static_cast<std::uint32_t>(*number);
}

// A closing bracket ends a row. Where cells have a separator of their own, a label may hold spaces.
std::vector<std::vector<std::string_view>> matrix_cells(std::string_view line) {
  std::vector<std::vector<std::string_view>> rows;
  for (const std::string_view row : split(line.substr(0, line.find('#')), "]")) {
    auto& cells = rows.emplace_back();
    for (const std::string_view field : words(row, "\t,;|[\"`\xC2\xA0")) {
      const auto parts = words(field);
      const bool is_label = cells.empty() && parts.size() == 2 && !parse_real(parts[0]) &&
                            field.size() < trim(row).size();
      is_label ? cells.push_back(field)
               : void(cells.insert(cells.end(), parts.begin(), parts.end()));
    }
    if (std::all_of(cells.begin(), cells.end(), [](std::string_view cell) {
          return cell.find_first_not_of("-:=") == std::string_view::npos;
        }))
      cells.clear();
  }
  return rows;
}

bool counts_up(const std::vector<std::string_view>& cells) {
  const auto first = parse_unsigned(cells[0]);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!first || *first > 1 || parse_unsigned(cells[i]) != *first + i) return false;
  }
  return true;
}

void drop_titles_and_labels(std::vector<Row>& rows) {
  const auto has_label = [](const Row& row) { return !parse_real(row.cells[0]); };
  const auto is_title = [&](const Row& row) {
    const auto numbers =
        static_cast<std::size_t>(std::count_if(row.cells.begin(), row.cells.end(), parse_real));
    return has_label(row) &&
           (row.cells.size() != rows.back().cells.size() || 2 * numbers < row.cells.size() ||
            (!has_label(rows.back()) &&
             row.cells.size() != rows.size() - static_cast<std::size_t>(&row - rows.data())) ||
            (numbers > 1 && counts_up({row.cells.begin() + 1, row.cells.end()}) &&
             rows.size() - static_cast<std::size_t>(&row - rows.data()) > numbers));
  };
  rows.erase(rows.begin(), std::find_if_not(rows.begin(), rows.end(), is_title));
  if (rows.size() > 1) {
    const std::vector<std::string_view>& first = rows[0].cells;
    const bool is_count = first.size() == 1 && parse_unsigned(first[0]) == rows.size() - 1;
    if (is_count || (first.size() == rows.size() - 1 && counts_up(first))) rows.erase(rows.begin());
  }
  std::vector<std::string_view> firsts;
  firsts.reserve(rows.size());
  for (const Row& row : rows) firsts.push_back(row.cells[0]);
  const bool numbered = !rows.empty() && rows[0].cells.size() == rows.size() + 1 &&
                        rows.back().cells.size() == rows.size() + 1 && counts_up(firsts);
  if (numbered || std::all_of(rows.begin(), rows.end(), has_label)) {
    for (Row& row : rows) row.cells.erase(row.cells.begin());
  }
}

}  // namespace

bool looks_like_nvidia_smi(std::string_view text) {
  return !find_block(without_colours(text)).rows.empty();
}

GpuSystem parse_nvidia_smi(std::string_view text, const std::string& file,
                           std::optional<bool> switched) {
  const std::string plain = without_colours(text);
  Block block = find_block(plain);
  if (block.rows.empty())
    throw InputError("{}: there is no row for GPU0; paste the whole output of 'nvidia-smi topo -m'",
                     file);
  if (block.columns > block.rows.size()) {
    throw InputError(
        "{}:{}: the header has {} GPUs, and the row of GPU{} is missing; paste the whole output",
        file, block.rows.back().line, block.columns, block.rows.size());
  }
  for (Row& row : block.rows) row.cells.resize(std::min(row.cells.size(), block.rows.size()));
  GpuSystem gpus = to_matrix(block.rows, file, links_in_path);
  decide_switched(gpus, file, switched, true);
  return gpus;
}

GpuSystem parse_adjacency_matrix(std::string_view text, const std::string& file,
                                 std::optional<bool> switched) {
  std::vector<Row> rows = rows_of(text, matrix_cells);
  drop_titles_and_labels(rows);
  if (rows.empty()) {
    throw InputError(
        "{}: there is no matrix in this file; give N lines of N numbers, the output of 'nvidia-smi "
        "topo -m', or a .toml description",
        file);
  }
  GpuSystem gpus = to_matrix(rows, file, links_in_number);
  decide_switched(gpus, file, switched, false);
  return gpus;
}

std::vector<std::vector<double>> parse_weight_matrix(std::string_view text,
                                                     const std::string& file) {
  std::vector<Row> rows = rows_of(text, matrix_cells);
  drop_titles_and_labels(rows);
  if (rows.empty())
    throw InputError("{}: there is no matrix in this file; give N lines of N numbers", file);
  std::vector<std::vector<double>> matrix;
  for (const Row& row : rows) {
    if (row.cells.size() != rows.size()) {
      throw InputError(
          "{}:{}: this row has {} and there are {}; make the matrix square, with 0 for no traffic "
          "and a point in fractions",
          file, row.line, counted(row.cells.size(), "entry", "entries"),
          counted(rows.size(), "row"));
    }
    std::vector<double>& weights = matrix.emplace_back();
    for (const std::string_view cell : row.cells) {
      const auto weight = parse_real(cell);
      if (!weight || *weight < 0 || !std::isfinite(*weight))
        throw InputError("{}:{}: {} is not a weight; give a number, 0 or more", file, row.line,
                         quote(cell));
      weights.push_back(*weight);
    }
  }
  return matrix;
}

}  // namespace weft::detail
