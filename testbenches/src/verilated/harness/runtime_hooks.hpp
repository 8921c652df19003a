#pragma once

// Included once, after Verilator's run-time library, whose own versions of these end the process.
#include <verilated.h>

#include <utility>

#include "harness_interface.hpp"
#include "print_hook.hpp"

// NOLINTBEGIN(misc-definitions-in-headers,readability-inconsistent-declaration-parameter-name)
void vl_fatal(const char* file, int line, const char* /*scope*/, const char* message) {
  const std::string place =
      file != nullptr && *file != '\0' ? std::string(file) + ':' + std::to_string(line) + ": " : "";
  throw weft::detail::harness::Stopped(place + message);
}

void vl_stop(const char* file, int line, const char* scope) {
  const std::string report = std::exchange(weft::detail::harness::last_error, {});
  if (report.empty()) vl_fatal(file, line, scope, "the RTL called $stop");
  std::string* const held = weft::detail::harness::held_assertion;
  if (held == nullptr) throw weft::detail::harness::Stopped(report);
  if (held->empty()) *held = report;
}

void vl_finish(const char* file, int line, const char* scope) {
  vl_fatal(file, line, scope, "the RTL called $finish");
}
// NOLINTEND(misc-definitions-in-headers,readability-inconsistent-declaration-parameter-name)
