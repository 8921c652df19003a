#pragma once

#include <span>
#include <string>
#include <string_view>
#include <weft/formats/description.hpp>

namespace weft::detail {

/// An option of the command line, which is also a key of a description file.
struct Option {
  enum class Scope { hardware, routers, switches, traffic };

  std::string_view name;
  std::string_view value_name;  ///< empty for a flag, whose value is "true" or "false"
  Scope scope;
  std::string_view help;
  void (*set)(Description&, std::string_view);
  /// The value as TOML; null for one that does not describe hardware itself.
  std::string (*get)(const Hardware&);
  /// Whether it has an effect on the rest of a description; null if its scope alone decides.
  bool (*applies)(const Description&) = nullptr;
};

/// The value of `--format`, for LoadOptions.
inline std::optional<FabricFormat> format_option(const std::optional<std::string>& name) {
  return name ? std::optional(parse_fabric_format(*name)) : std::nullopt;
}

/// Whether the fabric will be built of exchange switches, and not of routers.
inline bool is_of_switches(const Description& description) {
  return description.topology.staged && description.hardware.element != Element::router;
}

std::span<const Option> options();

/// The part of `options()` that fills a Workload.
std::span<const Option> traffic_options();

}  // namespace weft::detail
