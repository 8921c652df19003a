#include <weft/analysis/path_table.hpp>
#include <weft/base/bits.hpp>

namespace weft {

std::vector<Pair> pairs_of(const Permutation& permutation) {
  std::vector<Pair> pairs(permutation.size());
  for (std::uint32_t source = 0; source < pairs.size(); ++source)
    pairs[source] = {Node{source}, Node{permutation[source]}};
  return pairs;
}

detail::PathTable::PathTable(const StagedNetwork& network, const std::vector<Pair>& pairs,
                             const std::vector<Tag>& tags)
    : paths_(pairs.size()), columns_(network.columns()), crossings_(paths_ * columns_) {
  for (std::uint32_t column = 0; column < columns_; ++column) {
    const Permutation& links = network.links(column);
    const std::uint32_t stage = network.stage_number(column);
    for (std::size_t path = 0; path < paths_; ++path) {
      const std::uint32_t in =
          links[column == 0 ? raw(pairs[path].source) : at(column - 1, path).out()];
      crossings_[column * paths_ + path] = {in, (in & ~1U) | bit_at(tags[path], stage)};
    }
  }
}

}  // namespace weft
