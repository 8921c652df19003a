#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <weft/formats/sim_report.hpp>
#include <weft/sweep/sweep_report.hpp>

#include "base/resources.hpp"
#include "base/text.hpp"
#include "formats/reports/nodes_text.hpp"
#include "formats/reports/result_json.hpp"
#include "formats/reports/text_table.hpp"

namespace weft {

using namespace detail;

namespace {

constexpr const char* kNoFigure = "-";

std::string cell(const std::optional<double>& figure) {
  if (!figure) return kNoFigure;
  return *figure < 1000 ? fmt::format("{:.4g}", *figure) : fmt::format("{:.0f}", *figure);
}

std::string count_cell(const std::optional<std::uint64_t>& count) {
  return count ? std::to_string(*count) : kNoFigure;
}

// The first row has the titles. Columns that no other row fills are left out.
std::string table_of(const TextRows& rows) {
  TextRows kept(rows.size());
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    if (std::all_of(rows.begin() + 1, rows.end(),
                    [&](const auto& row) { return row[column] == kNoFigure; }))
      continue;
    for (std::size_t row = 0; row < rows.size(); ++row) kept[row].push_back(rows[row][column]);
  }
  return kept[0].size() > 1 ? aligned(kept) : "";
}

std::string points_table(const SweepResult& sweep) {
  constexpr std::size_t kMostRanges = 4;
  TextRows rows{{"design", "load", "seed", "status", "cycles", "lower bound", "accepted", "latency",
                 "+-", "p99", "overloaded terminals"}};
  for (const DesignResult& found : sweep.designs) {
    for (const auto& [load, seed, result] : found.points) {
      rows.push_back(
          {found.design.label(), cell(load), std::to_string(seed),
           std::string(to_string(result.status)), std::to_string(result.cycles),
           result.collective ? std::to_string(result.collective->lower_bound) : kNoFigure,
           cell(result.accepted), cell(result.latency_mean),
           result.overloaded ? kNoFigure : cell(result.latency_ci95),
           count_cell(result.latency_p99),
           result.overloaded_sources.empty() ? kNoFigure
                                             : nodes_text(result.overloaded_sources, kMostRanges)});
    }
  }
  return table_of(rows);
}

std::string designs_table(const SweepResult& sweep) {
  TextRows rows{{"design", "saturation", "bound", "idle latency", "LUT4", "flip-flops"}};
  for (const DesignResult& found : sweep.designs) {
    const auto& saturation = found.saturation;
    rows.push_back({found.design.label(), saturation ? cell(saturation->load) : kNoFigure,
                    saturation ? cell(saturation->bound) : kNoFigure,
                    saturation ? cell(saturation->idle_latency) : kNoFigure,
                    found.area ? std::to_string(found.area->lut4) : kNoFigure,
                    found.area ? std::to_string(found.area->flip_flops) : kNoFigure});
  }
  return table_of(rows);
}

// Every row of a design starts with its name and ends with its area.
Json row_of(const DesignResult& found, const Json& figures) {
  Json row{
      {"design", found.design.label()}, {"fabric", found.design.name}, {"options", Json::object()}};
  for (const auto& [option, value] : found.design.options) row["options"][option] = value;
  row.update(figures);
  if (found.area) row.update({{"lut4", found.area->lut4}, {"flip_flops", found.area->flip_flops}});
  return row;
}

std::vector<Json> point_rows(const SweepResult& sweep) {
  std::vector<Json> rows;
  for (const DesignResult& found : sweep.designs) {
    for (const SweepPoint& point : found.points) {
      Json figures{{"load", or_null(point.load)}, {"seed", point.seed}};
      figures.update(result_json(point.result));
      for (const char* unasked : {"stalls", "journey"}) figures.erase(unasked);
      rows.push_back(row_of(found, figures));
    }
  }
  return rows;
}

std::vector<Json> design_rows(const SweepResult& sweep) {
  std::vector<Json> rows;
  for (const DesignResult& found : sweep.designs) {
    const auto& saturation = found.saturation;
    rows.push_back(
        row_of(found, {{"load", saturation ? Json(saturation->load) : Json()},
                       {"accepted", saturation ? Json(saturation->accepted) : Json()},
                       {"bound", saturation ? or_null(saturation->bound) : Json()},
                       {"idle_latency", saturation ? or_null(saturation->idle_latency) : Json()},
                       {"hardware", describe(found.design.fabric)},
                       {"ignored", found.design.description.ignored()}}));
  }
  return rows;
}

std::vector<Json> heat_map_rows(const SweepResult& sweep) {
  std::vector<Json> rows;
  for (const DesignResult& found : sweep.designs) {
    if (const auto& map = found.heat_map) {
      rows.push_back({{"design", found.design.label()},
                      {"load", or_null(map->load)},
                      {"busiest", map->busiest},
                      {"svg", map->svg},
                      {"missing", map->missing}});
    }
  }
  return rows;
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

void print_text(std::ostream& out, const SweepResult& sweep) {
  const std::string designs = designs_table(sweep);
  out << points_table(sweep) << (designs.empty() ? "" : "\n") << designs;
}

void print_json(std::ostream& out, const SweepResult& sweep) {
  const std::vector<Json> points = point_rows(sweep);
  const std::vector<Json> designs = design_rows(sweep);
  JsonObjectWriter writer(out);
  writer.add("version", kSweepVersion);
  writer.add_array("points", points.size(), [&](std::size_t i) { return points[i]; });
  writer.add_array("saturation", designs.size(), [&](std::size_t i) { return designs[i]; });
  writer.finish();
}

std::string sweep_csv(const SweepResult& sweep) {
  std::vector<Json> rows;
  Json header = Json::object();
  for (Json& point : point_rows(sweep)) {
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
                                 {"designs", design_rows(sweep)},
                                 {"points", point_rows(sweep)},
                                 {"heatMaps", heat_map_rows(sweep)}})) {
    letter == '<' ? data += "\\u003c" : data += letter;
  }
  return fmt::format(fmt::runtime(page_part("report.html")), fmt::arg("data", data),
                     fmt::arg("style", page_part("report.css")),
                     fmt::arg("charts", page_part("chart.min.js")),
                     fmt::arg("script", page_part("report.js")));
}

}  // namespace weft
