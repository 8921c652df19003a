#pragma once

// Included once, before Verilator's run-time library, so that the RTL never prints on standard
// output. The report of a failed assertion is kept for the fault's message.
#include <array>
#include <cstdio>
#include <string>
#include <string_view>

namespace weft::detail::harness {

inline thread_local std::string last_error;

template <typename... Arguments>
void print(const char* format, Arguments... arguments) {
  std::array<char, 4096> buffer{};
  std::snprintf(buffer.data(), buffer.size(), format, arguments...);
  const std::string_view text(buffer.data());
  // weft reads `error_o`, and sends such packets on purpose.
  if (text.find(".destination_exists: ") != std::string_view::npos &&
      text.find("%Warning") != std::string_view::npos)
    return;
  for (const std::string_view mark : {"%Error: ", "%Fatal: "}) {
    const std::size_t at = text.find(mark);
    if (at == std::string_view::npos) continue;
    last_error = text.substr(at + mark.size());
    last_error.erase(last_error.find_last_not_of('\n') + 1);
    return;
  }
  std::fputs(buffer.data(), stderr);
}

}  // namespace weft::detail::harness

#undef VL_PRINTF
#define VL_PRINTF weft::detail::harness::print
