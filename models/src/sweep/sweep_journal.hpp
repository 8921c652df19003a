#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <weft/formats/json.hpp>

namespace weft::detail {

/// The tasks of a sweep that are done, a line each, so that it can go on after an interruption.
class SweepJournal {
 public:
  /// Keeps nothing if the path is empty.
  explicit SweepJournal(std::filesystem::path path);

  std::optional<Json> find(const Json& task) const;
  void add(const Json& task, const Json& result);

 private:
  void append(const std::string& line);

  std::filesystem::path path_;
  std::map<std::string, Json> results_;
  std::ofstream file_;
};

}  // namespace weft::detail
