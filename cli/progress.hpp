#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <iostream>
#include <optional>
#include <string>

namespace weft::cli {

/// One line of status on standard error, if that is a terminal.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void building() { show("Building the RTL with Verilator; later runs take it from the cache"); }

  void cycles(std::uint64_t done) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_ < std::chrono::milliseconds(250)) return;
    last_ = now;
    show(fmt::format("cycle {}", done));
  }

  void clear() {
    if (shown_) std::cerr << "\r\033[K";
    shown_ = false;
  }

 private:
  void show(const std::string& line) {
    shown_ = isatty(STDERR_FILENO) != 0;
    if (shown_) std::cerr << "\r\033[K" << line;
  }

  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
  bool shown_ = false;
};

}  // namespace weft::cli
