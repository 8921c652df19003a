#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "formats/waves/wave_signals.hpp"

namespace weft::detail {

/// The GTKWave layout that belongs to a dump: the same name, ending in `.gtkw`.
std::filesystem::path layout_path_for(const std::filesystem::path& dump);

/// Writes that layout, and beside it the filters that show states and flit kinds as words.
/// `views` are the dump's top scopes, such as "model" and "rtl"; the view opens at `start_time`.
void write_wave_layout(const std::filesystem::path& dump, const std::vector<std::string>& views,
                       const std::vector<WaveSignal>& signals, std::uint64_t start_time);

}  // namespace weft::detail
