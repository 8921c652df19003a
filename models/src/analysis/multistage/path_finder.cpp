#include "analysis/multistage/path_finder.hpp"

#include <weft/base/bits.hpp>

#include "fabric/switch_fabric.hpp"

namespace weft::detail {

PathFinder::PathFinder(const SwitchFabric& fabric, const Faults& faults)
    : network_(fabric.staged()),
      faults_(faults),
      claims_(fabric),
      holders_(claims_.size()),
      dead_end_in_(2 * network_.switches()) {}

std::vector<Tag> PathFinder::free_paths(Pair pair, std::size_t limit) {
  ++queries_;
  Query query{pair.destination, network_.destination_tag(pair.source, pair.destination), limit, {}};
  explore(query, 0, raw(pair.source), 0);
  return std::move(query.found);
}

void PathFinder::explore(Query& query, std::uint32_t column, std::uint32_t position, Tag tag) {
  const std::uint32_t in = network_.links(column)[position];
  if (column == network_.columns()) {
    if (in == raw(query.destination)) query.found.push_back(tag);
    return;
  }
  std::uint32_t& dead_end_in = dead_end_in_[std::size_t{column} * network_.ports() + position];
  if (dead_end_in == queries_) return;
  ++work_;
  const std::size_t found_before = query.found.size();
  const std::uint32_t stage = network_.stage_number(column);
  const bool forced = bit_at(network_.broadcast_stages(), stage) != 0;
  for (std::uint32_t turn = 0; turn < (forced ? 1U : 2U) && query.found.size() < query.limit;
       ++turn) {
    const std::uint32_t port = bit_at(query.preferred, stage) ^ turn;
    const std::uint32_t out = (in & ~1U) | port;
    if (is_open(column, {in, out})) explore(query, column + 1, out, tag | Tag{port} << stage);
  }
  if (query.found.size() == found_before) dead_end_in = queries_;
}

bool PathFinder::is_open(std::uint32_t column, Crossing crossing) const {
  return holders_[claims_.of(column, crossing) ^ 1] == 0 && faults_.allow(column, crossing);
}

bool PathFinder::is_free(Node source, Tag tag) const {
  bool free = true;
  follow_tag(network_, source, tag, [&](std::uint32_t column, std::uint32_t in, std::uint32_t out) {
    free = free && is_open(column, {in, out});
  });
  return free;
}

void PathFinder::add(Node source, Tag tag, std::int32_t change) {
  follow_tag(network_, source, tag, [&](std::uint32_t column, std::uint32_t in, std::uint32_t out) {
    holders_[claims_.of(column, {in, out})] += change;
  });
}

}  // namespace weft::detail
