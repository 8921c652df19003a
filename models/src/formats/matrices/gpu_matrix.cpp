#include "formats/matrices/gpu_matrix.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <weft/base/error.hpp>

#include "base/text.hpp"
#include "formats/matrices/matrix_table.hpp"

namespace weft::detail {
namespace {

// No GPU has more NVLinks than this, so a matrix that implies more is showing a switch.
constexpr std::uint32_t kMostLinksOnAGpu = 18;
constexpr std::uint32_t kMostLinksInABond = 1024;

// `table` has size(), line(row) and cell(row, column). `links_at(row, column)` throws if that cell
// is not valid.
GpuSystem to_matrix(const auto& table, const std::string& file, const auto& links_at) {
  GpuSystem gpus;
  double channels = 0;
  for (std::size_t row = 0; row < table.size(); ++row) {
    auto& links = gpus.links.emplace_back();
    for (std::size_t column = 0; column < table.size(); ++column) {
      try {
        channels += links.emplace_back(links_at(row, column));
        if (links.back() > kMostLinksInABond)
          throw InputError("{} links are over the limit of {} for one pair", links.back(),
                           kMostLinksInABond);
        if (column < row && links.back() != gpus.links[column][row]) {
          throw InputError(
              "the matrix is asymmetric: this is {}, and row {}, column {} is {}; make them equal",
              quote(table.cell(row, column)), column, row, quote(table.cell(column, row)));
        }
        require_size(0, 0, channels);
      } catch (const InputError& error) {
        throw InputError("{}:{}: row {}, column {}: {}", file, table.line(row), row, column,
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

struct GpuRow {
  std::size_t line;
  std::vector<std::string_view> cells;
};

struct Block {
  std::size_t columns = 0;  // GPUs in the header, if there is one
  std::vector<GpuRow> rows;

  std::size_t size() const { return rows.size(); }
  std::size_t line(std::size_t row) const { return rows[row].line; }
  std::string_view cell(std::size_t row, std::size_t column) const {
    if (column >= rows[row].cells.size()) throw InputError("the row is cut short; paste it whole");
    return rows[row].cells[column];
  }
};

// The first table of GPU rows that is not one of `topo -p2p`. A row's label is dropped.
Block find_block(std::string_view plain) {
  Block block;
  std::size_t number = 0;
  for (const std::string_view line : split_lines(plain)) {
    const GpuRow row{++number, words(line, " \t|,;\">#`*\xC2\xA0")};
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

std::uint32_t links_in_number(std::optional<double> number, std::string_view cell,
                              bool is_diagonal) {
  if (!number || *number < 0 || *number != std::floor(*number) || *number > ~0U)
    throw InputError("{} is not a whole number; give the number of links, or 0", quote(cell));
  if (is_diagonal && *number != 0)
    throw InputError("the diagonal is {}, and must be 0, as nothing links to itself", quote(cell));
  return static_cast<std::uint32_t>(*number);
}

}  // namespace

bool looks_like_nvidia_smi(std::string_view text) {
  const std::string plain = without_colours(text);
  if (!find_block(plain).rows.empty()) return true;
  // A paste that has lost its first row is still no matrix of numbers.
  const auto lines = split_lines(plain);
  return std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
    const auto cells = words(line);
    return std::any_of(cells.begin(), cells.end(), gpu_number) &&
           std::find(cells.begin(), cells.end(), "X") != cells.end();
  });
}

GpuSystem parse_nvidia_smi(std::string_view text, const std::string& file,
                           std::optional<bool> switched) {
  const std::string plain = without_colours(text);
  const Block block = find_block(plain);
  if (block.rows.empty())
    throw InputError("{}: there is no row for GPU0; paste the whole output of 'nvidia-smi topo -m'",
                     file);
  if (block.columns > block.rows.size()) {
    throw InputError(
        "{}:{}: the header has {} GPUs, and the row of GPU{} is missing; paste the whole output",
        file, block.rows.back().line, block.columns, block.rows.size());
  }
  GpuSystem gpus = to_matrix(block, file, [&](std::size_t row, std::size_t column) {
    return links_in_path(block.cell(row, column), row == column);
  });
  decide_switched(gpus, file, switched, true);
  return gpus;
}

GpuSystem parse_adjacency_matrix(std::string_view text, const std::string& file,
                                 std::optional<bool> switched) {
  const MatrixTable table(text, file, kFabricFiles);
  GpuSystem gpus = to_matrix(table, file, [&](std::size_t row, std::size_t column) {
    return links_in_number(table.value(row, column), table.cell(row, column), row == column);
  });
  decide_switched(gpus, file, switched, false);
  return gpus;
}

}  // namespace weft::detail
