#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>
#include <weft/base/error.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/traffic/workload.hpp>

namespace weft {

/// A fabric and its traffic as the user gave them, before they are checked against each other.
struct Description {
  Topology topology;
  Hardware hardware;
  Workload workload;
  /// Where each option that was given comes from: "file:line", or empty for the command line.
  std::map<std::string, std::string, std::less<>> origins;

  /// Paths in options are relative to this.
  std::filesystem::path folder;
  /// Where `hardware.routes` was read from, if that was a file of its own.
  std::filesystem::path table_file;

  /// The settings of another tool's file that had no effect, or that weft only comes close to.
  std::vector<std::string> approximated;

  /// Sets the option of that name from its text.
  void set(std::string_view name, std::string_view value, const std::string& origin = {});

  Fabric fabric() const;

  /// The same, even if it could deadlock, for questions that run nothing.
  Fabric fabric_for_analysis() const;

  /// The topology with its failures and its terminals, which needs no routing.
  Topology shaped_topology() const;

  /// The options that were given and have no effect on this fabric, and `approximated`.
  std::vector<std::string> ignored() const;

  /// Throws the error again, naming the file and line that set the option if there is one.
  [[noreturn]] void blame(const OptionError& error) const;
};

struct LoadOptions {
  /// "toml", "matrix", "nvidia-smi", "booksim" or "anynet"; guessed if empty.
  std::string format;
  std::optional<bool> nvswitch;  ///< whether GPUs are behind NVSwitch; by a rule if empty
  /// `key=value` settings that replace those of a BookSim2 config.
  std::vector<std::string> overrides{};
};

/// Reads FABRIC as the command line takes it: a file, a preset or a shorthand.
Description load_description(std::string_view fabric, const LoadOptions& options = {});

std::vector<std::string> preset_names();

}  // namespace weft
