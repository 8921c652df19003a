#include "sim/fast/switch_lane_map.hpp"

#include <weft/base/bits.hpp>

namespace weft::detail {

SwitchLaneMap::SwitchLaneMap(const StagedNetwork& network, std::size_t lanes)
    : lanes_(lanes),
      half_(round_up(network.switches_in_column(), lanes)),
      ranks_(network.columns() + 2) {
  for (std::uint32_t rank = 0; rank <= network.columns(); ++rank) {
    forward_.push_back(links_to(rank, inverse(network.links(rank))));
    backward_.push_back(links_to(rank + 1, network.links(rank)));
  }
}

LaneLinks SwitchLaneMap::links_to(std::size_t rank, const Permutation& peers) const {
  LaneLinks links(lanes_, sizeof(std::uint32_t));
  std::vector<std::int64_t> sources(lanes_);
  for (std::size_t first = 0; first < half_; first += lanes_) {
    for (std::size_t port = 0; port < 2; ++port) {
      for (std::size_t lane = 0; lane < lanes_; ++lane) {
        const std::size_t position = 2 * (first + lane) + port;
        sources[lane] = position < peers.size()
                            ? static_cast<std::int64_t>(index(rank, peers[position]))
                            : LaneLinks::kNoSource;
      }
      links.add_vector(sources);
    }
  }
  return links;
}

}  // namespace weft::detail
