#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <weft/sweep/sweep.hpp>

namespace weft::detail {

/// The tasks of a sweep that are done, a line each, so that it can go on after an interruption.
class SweepJournal {
 public:
  /// Keeps nothing if the path is empty or cannot be written, since no result depends on it.
  explicit SweepJournal(const std::filesystem::path& path);

  std::optional<SweepAnswer> find(const SweepTask& task) const;
  void add(const SweepTask& task, const SweepAnswer& answer);

 private:
  std::map<std::string, std::string> answers_;  // by task, both as sweep_wire.hpp writes them
  std::ofstream file_;
};

}  // namespace weft::detail
