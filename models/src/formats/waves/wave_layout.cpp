#include "formats/waves/wave_layout.hpp"

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/resources.hpp"

namespace weft::detail {
namespace {

namespace fs = std::filesystem;
using Field = WaveSignal::Field;
using Source = WaveSignal::Source;

// GTKWave slows down with thousands of rows; the others are in its signal tree.
constexpr std::size_t kMaxRowsInGroup = 192;

// Trace flags of a GTKWave save file.
constexpr const char* kHexadecimal = "@22\n";
constexpr const char* kDecimal = "@24\n";
constexpr const char* kBinary = "@28\n";
constexpr const char* kTranslated = "@2022\n";
constexpr const char* kOpenGroup = "@800200\n";
constexpr const char* kEndOpenGroup = "@1000200\n";
constexpr const char* kClosedGroup = "@c00200\n";
constexpr const char* kEndClosedGroup = "@1401200\n";

struct Group {
  const char* title;
  bool open;
  bool (*holds)(const WaveSignal&);
};

bool is_terminal(const WaveSignal& signal) { return signal.scope.starts_with("terminal"); }

std::string row(const std::string& view, const WaveSignal& signal, const fs::path& folder) {
  const std::string range = signal.width > 1 ? fmt::format("[{}:0]", signal.width - 1) : "";
  // GTKWave shows only the last part of a name, so each row gets an alias.
  const std::string name =
      fmt::format("+{{{0} {1} {2}}} {0}.{1}.{2}{3}\n", view, signal.scope, signal.name, range);
  if (signal.field == Field::kind)
    return fmt::format("{}^1 {}\n{}", kTranslated, (folder / "weft-flit-kind.txt").string(), name);
  if (signal.field == Field::state)
    return fmt::format("{}^2 {}\n{}", kTranslated, (folder / "weft-switch-state.txt").string(),
                       name);
  return (signal.field == Field::data     ? kHexadecimal
          : signal.name.ends_with("dest") ? kDecimal
                                          : kBinary) +
         name;
}

}  // namespace

fs::path layout_path_for(const fs::path& dump) { return fs::path(dump).replace_extension(".gtkw"); }

void write_wave_layout(const fs::path& dump, const std::vector<std::string>& views,
                       const std::vector<WaveSignal>& signals, std::uint64_t start_time) {
  const fs::path absolute = fs::absolute(dump).lexically_normal();
  const fs::path folder = absolute.parent_path();
  for (const Resource& filter : wave_filter_files()) write_file(folder / filter.name, filter.text);

  std::string text = fmt::format(
      "[dumpfile] \"{}\"\n[savefile] \"{}\"\n[timestart] {}\n[size] 1500 900\n*-4.8 "
      "-1\n[sst_expanded] 1\n[signals_width] 330\n"
      "{}weft.clock\n{}weft.cycle[63:0]\n",
      absolute.string(), layout_path_for(absolute).string(), start_time, kBinary, kDecimal);
  if (views.size() > 1) text += "@28\nweft.mismatch\n";

  const std::array<Group, 5> groups{{
      {"switch states", true, [](const WaveSignal& s) { return s.field == Field::state; }},
      {"flits on links", true,
       [](const WaveSignal& s) {
         return s.source == Source::link && s.field == Field::kind && !is_terminal(s);
       }},
      {"inputs", false, [](const WaveSignal& s) { return s.source == Source::input; }},
      {"outputs", false, [](const WaveSignal& s) { return s.source == Source::output; }},
      {"links in full", false,
       [](const WaveSignal& s) { return s.source == Source::link && !is_terminal(s); }},
  }};
  for (const Group& group : groups) {
    std::string rows;
    std::size_t count = 0;
    for (auto signal = signals.begin(); signal != signals.end() && count < kMaxRowsInGroup;
         ++signal) {
      if (!group.holds(*signal)) continue;
      for (const std::string& view : views) rows += row(view, *signal, folder);
      count += views.size();
    }
    if (count == 0) continue;
    text += fmt::format("{0}-{1}\n{2}{3}-{1}\n", group.open ? kOpenGroup : kClosedGroup,
                        group.title, rows, group.open ? kEndOpenGroup : kEndClosedGroup);
  }
  write_file(layout_path_for(dump), text);
}

}  // namespace weft::detail
