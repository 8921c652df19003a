#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace weft {

/// The request cannot be met as given. The message names the place, the cause and the fix.
class InputError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// An InputError about one option, so that a reader can say where the option was set.
class OptionError : public InputError {
 public:
  OptionError(std::string option, std::string cause)
      : InputError("--{}: {}", option, cause),
        option_(std::move(option)),
        cause_(std::move(cause)) {}

  /// Its name, without dashes.
  const std::string& option() const { return option_; }
  /// The message without that name.
  const std::string& cause() const { return cause_; }

 private:
  std::string option_;
  std::string cause_;
};

/// A program that weft runs, such as Verilator or Yosys, is missing or has failed. The message
/// names the program, what it said and, if there is one, the fix.
class ToolError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit ToolError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

namespace detail {

/// Throws an OptionError unless `value` is in [low, high].
template <typename Number>
void require_range(const char* option, Number value, std::type_identity_t<Number> low,
                   std::type_identity_t<Number> high) {
  if (!(value >= low && value <= high)) {
    throw OptionError(
        option, fmt::format("{} is out of range; use a value from {} to {}", value, low, high));
  }
}

}  // namespace detail
}  // namespace weft
