#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <weft/sweep/sweep_report.hpp>

#include "base/resources.hpp"
#include "base/text.hpp"
#include "formats/reports/text_table.hpp"

namespace weft {

using namespace detail;

namespace {

struct Column {
  std::string title;
  std::string pointer;
};

// Columns that no row fills are left out.
std::string table_of(const Json& rows, const std::vector<Column>& columns) {
  TextRows text(rows.size() + 1);
  for (const auto& [title, key] : columns) {
    const Json::json_pointer pointer(key);
    const auto fills = [&](const Json& row) {
      return row.contains(pointer) && !row[pointer].is_null();
    };
    if (std::none_of(rows.begin(), rows.end(), fills)) continue;
    text[0].push_back(title);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Json cell = fills(rows[i]) ? rows[i][pointer] : Json("-");
      text[i + 1].push_back(cell.is_string()          ? cell.get<std::string>()
                            : !cell.is_number_float() ? dump(cell)
                            : cell < 1000             ? fmt::format("{:.4g}", cell.get<double>())
                                                      : fmt::format("{:.0f}", cell.get<double>()));
    }
  }
  return text[0].size() > 1 ? aligned(text) : "";
}

void flatten(const Json& object, const std::string& prefix, Json& cells) {
  for (const auto& [key, value] : object.items()) {
    if (value.is_object()) flatten(value, prefix + key + '.', cells);
    if (value.is_primitive() && !value.is_null()) cells[prefix + key] = value;
  }
}

// A spreadsheet would run text that starts like a formula.
void write_cell(std::ostream& out, const Json& cell) {
  if (!cell.is_string()) {
    out << (cell.is_null() ? "" : dump(cell));
    return;
  }
  const auto& text = cell.get_ref<const std::string&>();
  out << std::quoted((text.find_first_of("=+-@\t\r") == 0 ? "'" : "") + text, '"', '"');
}

std::string_view page_part(std::string_view name) {
  return find_named(report_page_files(), name)->text;
}

}  // namespace

void print_sweep_text(std::ostream& out, const SweepResult& sweep) {
  out << table_of(sweep.points, {{"design", "/design"},
                                 {"load", "/load"},
                                 {"seed", "/seed"},
                                 {"status", "/status"},
                                 {"cycles", "/cycles"},
                                 {"lower bound", "/collective/lower_bound"},
                                 {"accepted", "/accepted"},
                                 {"latency", "/latency_mean"},
                                 {"+-", "/latency_ci95"},
                                 {"p99", "/latency_p99"}});
  const std::string designs = table_of(sweep.designs, {{"design", "/design"},
                                                       {"saturation", "/load"},
                                                       {"bound", "/bound"},
                                                       {"idle latency", "/idle_latency"},
                                                       {"LUT4", "/lut4"},
                                                       {"flip-flops", "/flip_flops"}});
  out << (designs.empty() ? "" : "\n") << designs;
}

void print_sweep_json(std::ostream& out, const SweepResult& sweep) {
  JsonObjectWriter writer(out);
  writer.add("version", kSweepVersion);
  writer.add_array("points", sweep.points.size(), [&](std::size_t i) { return sweep.points[i]; });
  writer.add_array("saturation", sweep.designs.size(),
                   [&](std::size_t i) { return sweep.designs[i]; });
  writer.finish();
}

std::string sweep_csv(const SweepResult& sweep) {
  std::vector<Json> rows;
  Json header = Json::object();
  for (Json point : sweep.points) {
    point.erase("latency_histogram");
    flatten(point, "", rows.emplace_back(Json::object()));
    for (const auto& [key, value] : rows.back().items()) header[key] = key;
  }
  rows.insert(rows.begin(), header);
  std::ostringstream out;
  for (const Json& row : rows) {
    const char* separator = "";
    for (const auto& [key, title] : header.items())
      write_cell(out << std::exchange(separator, ","), row.value(key, Json()));
    out << '\n';
  }
  return out.str();
}

std::string sweep_html(const SweepResult& sweep, const std::string& command) {
  // Users' text must not end the element that holds the data.
  std::string data;
  for (const char letter : dump({{"command", command},
                                 {"designs", sweep.designs},
                                 {"points", sweep.points},
                                 {"heatMaps", sweep.heat_maps}})) {
    letter == '<' ? data += "\\u003c" : data += letter;
  }
  return fmt::format(fmt::runtime(page_part("report.html")), fmt::arg("data", data),
                     fmt::arg("style", page_part("report.css")),
                     fmt::arg("charts", page_part("chart.min.js")),
                     fmt::arg("script", page_part("report.js")));
}

}  // namespace weft
