#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <weft/sweep/sweep.hpp>

// Tasks and answers as single lines of text, for the journal and for the ranks of a cluster. Only
// the weft that wrote a line need read it.
namespace weft::detail {

std::string to_wire(const SweepTask& task);
std::string to_wire(const SweepAnswer& answer);

/// Empty if the text is no whole task, or no whole answer.
std::optional<SweepTask> task_from_wire(std::string_view text);
std::optional<SweepAnswer> answer_from_wire(std::string_view text);

}  // namespace weft::detail
