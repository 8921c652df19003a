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
    if (is_due()) show(fmt::format("cycle {}", done));
  }

  void bar(std::size_t done, std::size_t total) {
    constexpr std::size_t kWidth = 20;
    if (!is_due() || total == 0) return;
    show(fmt::format("[{:<{}}] {} of {} runs", std::string(kWidth * done / total, '#'), kWidth,
                     done, total));
  }

  void show(const std::string& line) {
    shown_ = isatty(STDERR_FILENO) != 0;
    if (shown_) std::cerr << "\r\033[K" << line;
  }

  void clear() {
    if (shown_) std::cerr << "\r\033[K";
    shown_ = false;
  }

 private:
  bool is_due() {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_ < std::chrono::milliseconds(250)) return false;
    last_ = now;
    return true;
  }

  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
  bool shown_ = false;
};

}  // namespace weft::cli
