#include "sweep/sweep_journal.hpp"

#include "sweep/sweep_wire.hpp"

namespace weft::detail {

SweepJournal::SweepJournal(const std::filesystem::path& path) {
  if (path.empty()) return;
  std::ifstream earlier(path);
  for (std::string line; std::getline(earlier, line);) {
    if (const std::size_t tab = line.find('\t'); tab != std::string::npos)
      answers_[line.substr(0, tab)] = line.substr(tab + 1);
  }
  std::error_code ignored;
  std::filesystem::create_directories(path.parent_path(), ignored);
  file_.open(path, std::ios::app);
  // An interruption can cut the last line short.
  file_ << '\n' << std::flush;
}

std::optional<SweepAnswer> SweepJournal::find(const SweepTask& task) const {
  const auto found = answers_.find(to_wire(task));
  return found == answers_.end() ? std::nullopt : answer_from_wire(found->second);
}

void SweepJournal::add(const SweepTask& task, const SweepAnswer& answer) {
  if (file_.is_open()) file_ << to_wire(task) + '\t' + to_wire(answer) + '\n' << std::flush;
}

}  // namespace weft::detail
