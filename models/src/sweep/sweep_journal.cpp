#include "sweep/sweep_journal.hpp"

#include <weft/base/error.hpp>

#include "base/files.hpp"

namespace weft::detail {

SweepJournal::SweepJournal(std::filesystem::path path) : path_(std::move(path)) {
  if (path_.empty()) return;
  std::ifstream earlier(path_);
  for (std::string line; std::getline(earlier, line);) {
    // An interruption can cut the last line short.
    Json entry = Json::parse(line, nullptr, false);
    if (entry.is_array() && entry.size() == 2) results_[dump(entry[0])] = std::move(entry[1]);
  }
  if (path_.has_parent_path()) make_folder(path_.parent_path());
  file_.open(path_, std::ios::app);
  append("");
}

std::optional<Json> SweepJournal::find(const Json& task) const {
  const auto found = results_.find(dump(task));
  if (found == results_.end()) return std::nullopt;
  return std::make_optional<Json>(found->second);
}

void SweepJournal::add(const Json& task, const Json& result) {
  if (!path_.empty()) append(dump(Json::array({task, result})));
}

void SweepJournal::append(const std::string& line) {
  if (!(file_ << line + '\n' << std::flush)) {
    throw InputError(
        "{}: cannot keep the sweep's progress; check the disk, or set WEFT_CACHE to "
        "another folder",
        path_.string());
  }
}

}  // namespace weft::detail
