#include "formats/traces/csv_trace.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "base/text.hpp"
#include "formats/traces/csv_trace_words.hpp"

namespace weft::detail {
namespace {

constexpr std::string_view kCommentSeparators = "# \",;\t|";
constexpr int kMostTitleLines = 20;

enum class Column {
  cycle,
  source,
  destination,
  size,
  bytes,
  dependencies,
  id,
  message_class,
  mask,
  via,
  order,
  unused
};

struct ColumnName {
  std::string_view name;
  Column column;
};

// In the order of the enumerators, and then other spellings.
constexpr auto kColumns = std::to_array<ColumnName>({
    {"cycle", Column::cycle},
    {"source", Column::source},
    {"destination", Column::destination},
    {"size", Column::size},
    {"bytes", Column::bytes},
    {"dependencies", Column::dependencies},
    {"id", Column::id},
    {"class", Column::message_class},
    {"mask", Column::mask},
    {"via", Column::via},
    {"order", Column::order},
    {"time", Column::cycle},
    {"src", Column::source},
    {"dst", Column::destination},
    {"dest", Column::destination},
    {"flits", Column::size},
    {"deps", Column::dependencies},
});

bool is_column(std::string_view name) {
  return find_named(kColumns, canonical_name(name)) != nullptr;
}

using Field = std::uint64_t TraceRecord::*;

// Null unless the column is one number, taken as it is.
Field plain_field(Column column) {
  switch (column) {
    case Column::cycle:
      return &TraceRecord::cycle;
    case Column::source:
      return &TraceRecord::source;
    case Column::destination:
      return &TraceRecord::destination;
    case Column::size:
      return &TraceRecord::flits;
    case Column::id:
      return &TraceRecord::id;
    case Column::message_class:
      return &TraceRecord::message_class;
    case Column::mask:
      return &TraceRecord::mask;
    default:
      return nullptr;
  }
}

std::string_view unquoted(std::string_view cell) {
  cell = trim(cell);
  const bool quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
  return quoted ? trim(cell.substr(1, cell.size() - 2)) : cell;
}

// A spreadsheet's #N/A, #REF! or #NAME? starts no comment.
bool is_comment(const char* line) {
  if (line[line[0] == '"' ? 1 : 0] != '#') return false;
  const std::string_view text = line;
  const std::string_view first = text.substr(0, text.find_first_of(" ,;\t|"));
  return first != "#N/A" && !first.ends_with('!') && !first.ends_with('?');
}

class CsvReader final : public TraceReader {
 public:
  CsvReader(std::unique_ptr<ByteStream> bytes, const Fabric& fabric)
      : lines_(std::move(bytes)), fabric_(fabric), via_column_(csv_trace::via_column(fabric)) {
    find_columns();
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i] <= Column::bytes) fewest_cells_ = i + 1;
      plain_fields_.push_back(plain_field(columns_[i]));
    }
  }

  bool read(TraceRecord& record) override {
    const std::uint64_t last_cycle = record.cycle;
    record.id = next_id_;
    record.message_class = record.mask = 0;
    record.via.reset();
    record.group.clear();
    record.dependencies.clear();
    if (!read_row(record)) return false;
    if (end_ != TrafficSource::kNever)
      lines_.fail("a packet follows the line that ends the trace; remove that line");
    if (record.cycle < last_cycle)
      lines_.fail("cycle {} follows cycle {}; sort the rows by cycle", record.cycle, last_cycle);
    next_id_ = record.id + 1;
    return true;
  }

  std::string place() const override { return lines_.place(); }
  bool has_dependencies() const override { return has(Column::dependencies); }
  std::uint64_t end() const override { return end_; }

 private:
  bool has(Column column) const {
    return std::find(columns_.begin(), columns_.end(), column) != columns_.end();
  }

  bool read_row(TraceRecord& record) {
    while (!std::exchange(has_row_, false)) {
      const char* const line = lines_.next();
      if (line == nullptr) return false;
      if (read_plain_row(line, record)) return true;
      has_row_ = split_row(line);
    }
    if (cells_.size() < fewest_cells_) {
      lines_.fail("the row has {}, and needs {}; give a cycle, a source, a destination and a size",
                  counted(cells_.size(), "field"), fewest_cells_);
    }
    for (std::size_t i = 0; i < cells_.size(); ++i) take(column_of(i), cells_[i], record);
    return true;
  }

  // Nearly every row is only digits and separators, and one pass over it halves the cost of
  // reading.
  bool read_plain_row(const char* next, TraceRecord& record) const {
    constexpr std::ptrdiff_t kMostDigits = 18;
    for (std::size_t i = 0; i < plain_fields_.size(); ++i, ++next) {
      const char* const first = next;
      std::uint64_t value = 0;
      for (; *next >= '0' && *next <= '9'; ++next) value = 10 * value + (*next - '0');
      if (next == first) return *next == '\0' && i >= fewest_cells_;
      if (plain_fields_[i] == nullptr || next - first > kMostDigits ||
          (*next != separator_ && *next != '\0'))
        return false;
      record.*plain_fields_[i] = value;
      if (*next == '\0') return i + 1 >= fewest_cells_;
    }
    return false;
  }

  // Titles may stand above the header, or above the first row if there is no header.
  void find_columns() {
    int titles = 0;
    for (const char* line = lines_.next(); line != nullptr && titles <= kMostTitleLines;
         line = lines_.next()) {
      if (!split_row(line)) continue;
      ++titles;
      const auto count = [&](auto holds) {
        return std::count_if(cells_.begin(), cells_.end(),
                             [&](std::string_view cell) { return holds(unquoted(cell)); });
      };
      if (count(is_column) >= 3) return read_header(cells_);
      if (count([](auto cell) { return parse_real(cell).has_value(); }) >= 3) {
        has_row_ = true;
        return read_header(words(implied_header_, kCommentSeparators));
      }
    }
    throw InputError(
        "{}: there is no header and no packet; start with the line cycle,source,destination,size",
        lines_.name());
  }

  void read_header(const std::vector<std::string_view>& cells) {
    for (const std::string_view cell : cells) {
      const std::string name = canonical_name(unquoted(cell));
      const ColumnName* const known = find_named(kColumns, name);
      if (known == nullptr && !name.empty())
        lines_.fail("unknown column {}; {}", quote(unquoted(cell)),
                    suggest(name, names_of(kColumns)));
      if (known != nullptr && has(known->column))
        lines_.fail("column {} repeats another; remove one", quote(unquoted(cell)));
      columns_.push_back(known != nullptr ? known->column : Column::unused);
    }
    for (const ColumnName& needed : std::span(kColumns).first(3)) {
      if (!has(needed.column)) lines_.fail("the column '{}' is missing; add it", needed.name);
    }
    if (has(Column::size) == has(Column::bytes))
      lines_.fail("give one of the columns 'size', in flits, and 'bytes'");
  }

  // Returns false for a comment or a blank row.
  bool split_row(const char* field) {
    while (*field == ' ') ++field;
    if (is_comment(field)) {
      read_comment(field + (*field == '"' ? 1 : 0));
      return false;
    }
    if (columns_.empty()) {
      const std::string_view text = trim(field);
      const std::size_t at = text.find_first_of(kSeparators);
      separator_ = at == std::string_view::npos ? ' ' : text[at];
      field_end_ = field_end_for(separator_);
    }
    cells_.clear();
    for (const char* end = nullptr; end == nullptr || *end != '\0'; field = end + 1) {
      end = field_end_(field);
      if (end == nullptr) lines_.fail("a quote is not closed; keep each packet on one line");
      if (end != field || separator_ != ' ') cells_.emplace_back(field, end - field);
    }
    return std::any_of(cells_.begin(), cells_.end(),
                       [](std::string_view cell) { return !unquoted(cell).empty(); });
  }

  void read_comment(std::string_view line) {
    const auto number_after = [&](std::string_view mark) {
      const auto rest = words(line.substr(mark.size()), kCommentSeparators);
      return number(rest.empty() ? "" : rest[0], "number");
    };
    const auto names = words(line, kCommentSeparators);
    if (names.size() >= 4 && std::all_of(names.begin(), names.end(), is_column))
      implied_header_ = line;
    if (line.starts_with(csv_trace::kEndMark))
      end_ = std::min(number_after(csv_trace::kEndMark), kLastEnd) + 1;
    if (line.starts_with(csv_trace::kVersionMark) &&
        number_after(csv_trace::kVersionMark) > csv_trace::kVersion)
      lines_.fail("this weft reads traces up to version {}; upgrade weft", csv_trace::kVersion);
  }

  // Dependencies in the last column may spill over into further ones.
  Column column_of(std::size_t index) const {
    if (index < columns_.size()) return columns_[index];
    if (columns_.back() == Column::dependencies) return Column::dependencies;
    if (unquoted(cells_[index]).empty()) return Column::unused;
    lines_.fail("the row has {}, and the header {}; remove the extra ones, or quote a list",
                counted(cells_.size(), "field"), columns_.size());
  }

  static bool is_plain(std::string_view cell, std::uint64_t& value) {
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    return error == std::errc() && end == cell.data() + cell.size();
  }

  std::uint64_t number(std::string_view cell, std::string_view what) const {
    std::uint64_t value = 0;
    return is_plain(cell, value) ? value : unusual_number(unquoted(cell), what);
  }

  // Spreadsheets write 12.0 and 1e+06, but 1.000 could be a thousand.
  std::uint64_t unusual_number(std::string_view cell, std::string_view what) const {
    if (const auto whole = parse_unsigned(cell)) return *whole;
    const auto real = parse_real(cell);
    const bool ambiguous = cell.size() > 4 && cell.ends_with(".000");
    if (!real || *real < 0 || *real >= 0x1p53 || *real != std::floor(*real) || ambiguous)
      lines_.fail("the {} {} is not a whole number; write it in plain digits", what, quote(cell));
    return static_cast<std::uint64_t>(*real);
  }

  void read_list(std::string_view cell, std::string_view what, const char* separators,
                 std::vector<std::uint64_t>& list) const {
    if (std::uint64_t value = 0; is_plain(cell, value)) return list.push_back(value);
    for (const std::string_view item : words(unquoted(cell), separators))
      list.push_back(number(item, what));
  }

  void take(Column column, std::string_view cell, TraceRecord& record) const {
    if (column == Column::unused || (column > Column::bytes && unquoted(cell).empty())) return;
    const std::string_view name = kColumns[raw(column)].name;
    if (column == Column::destination && !is_plain(cell, record.destination)) {
      read_list(cell, name, " ", record.group);
      record.destination = record.group.empty() ? number(cell, name) : record.group[0];
      if (record.group.size() == 1) record.group.clear();
    } else if (const Field field = plain_field(column)) {
      record.*field = number(cell, name);
    } else if (column == Column::bytes) {
      record.flits = flits_for(number(cell, "size"), fabric_);
    } else if (column == Column::dependencies) {
      read_list(cell, "dependency", " ,;|[]", record.dependencies);
    } else if (name == via_column_) {
      record.via = number(cell, name);
    }
  }

  static constexpr std::uint64_t kLastEnd = std::uint64_t{1} << 57;

  LineStream lines_;
  Fabric fabric_;
  std::string_view via_column_;
  char separator_ = ',';
  FieldEnd field_end_ = nullptr;
  std::string implied_header_ = "cycle source destination size dependencies";  // or a comment's
  std::vector<Column> columns_;
  std::vector<Field> plain_fields_;
  std::size_t fewest_cells_ = 0;
  std::vector<std::string_view> cells_;
  bool has_row_ = false;
  std::uint64_t next_id_ = 0;
  std::uint64_t end_ = TrafficSource::kNever;
};

}  // namespace

std::unique_ptr<TraceReader> make_csv_reader(std::unique_ptr<ByteStream> bytes,
                                             const Fabric& fabric) {
  return std::make_unique<CsvReader>(std::move(bytes), fabric);
}

}  // namespace weft::detail
