#pragma once

#include <ostream>
#include <string>
#include <weft/sweep/sweep.hpp>

namespace weft {

inline constexpr int kSweepVersion = 1;

void print_sweep_text(std::ostream& out, const SweepResult& sweep);
void print_sweep_json(std::ostream& out, const SweepResult& sweep);

/// A row for each point. A key inside another is named `outer.inner`, and lists are left out.
std::string sweep_csv(const SweepResult& sweep);

/// One page that needs no other file.
std::string sweep_html(const SweepResult& sweep, const std::string& command);

}  // namespace weft
