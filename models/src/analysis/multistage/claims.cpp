#include "analysis/multistage/claims.hpp"

namespace weft::detail {

std::vector<SwitchPlace> find_conflicts(const SwitchFabric& fabric, const PathTable& paths) {
  const Claims claims(fabric);
  std::vector<bool> claimed(claims.size());
  std::vector<SwitchPlace> conflicts;
  for (std::uint32_t column = 0; column < paths.columns(); ++column) {
    for (std::size_t path = 0; path < paths.paths(); ++path)
      claimed[claims.of(column, paths.at(column, path))] = true;
    std::vector<std::uint8_t> in_conflict(fabric.staged().switches_in_column());
    for (std::size_t path = 0; path < paths.paths(); ++path) {
      const Crossing crossing = paths.at(column, path);
      in_conflict[crossing.switch_number()] |=
          static_cast<std::uint8_t>(claimed[claims.of(column, crossing) ^ 1]);
    }
    for (std::uint32_t number = 0; number < in_conflict.size(); ++number) {
      if (in_conflict[number] != 0) conflicts.push_back({column, number});
    }
  }
  return conflicts;
}

}  // namespace weft::detail
