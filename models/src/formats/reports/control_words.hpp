#pragma once

#include <string>
#include <string_view>
#include <vector>
#include <weft/analysis/route_plan.hpp>

#include "fabric/switch_fabric.hpp"

namespace weft::detail {

/// The word in hexadecimal, with a digit for every four bits.
std::string control_word_hex(const ControlWord& word);

/// A file for `$readmemh`, with the control word of each pass.
std::string control_word_file(const RoutePlan& plan);

/// A letter for each switch, S X U L for the four states, and a space between columns.
std::string settings_letters(const StagedNetwork& network, const Settings& settings);

/// Reads letters as above, or a control word: in binary after `0b`, or in hexadecimal, as
/// control_word_file writes it or after `0x`.
Settings parse_settings(const SwitchFabric& fabric, std::string_view text);

}  // namespace weft::detail
