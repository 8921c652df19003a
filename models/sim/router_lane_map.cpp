#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>
#include <weft/sim/router_lane_map.hpp>

namespace weft {

RouterLaneMap::RouterLaneMap(const Fabric& fabric, Settings settings)
    : settings_(settings),
      vcs_(fabric.vcs()),
      margin_(LaneLinks::kMargin / settings.lane_bytes),
      rows_(divide_up(fabric.wiring().ports(), settings.ports_in_lanes ? settings.lanes : 1)),
      router_blocks_(
          divide_up(fabric.wiring().routers(), settings.ports_in_lanes ? 1 : settings.lanes)),
      terminal_blocks_(divide_up(fabric.terminals(), settings.lanes)),
      regions_(std::min(settings.most_regions, router_blocks_)),
      frames_(fabric.wiring().longest_link() + 2),
      exits_(slots()),
      links_(settings.lanes, settings.lane_bytes) {
  if (frames_ * frame_lanes() * settings.lane_bytes > std::size_t{1} << 30) {
    throw OptionError("hop-cycles",
                      "the flits on links this long would need over 1 GiB; use fewer cycles or a "
                      "smaller network");
  }
  for (std::size_t block = 0; block < blocks(); ++block) {
    first_terms_.push_back(links_.size());
    for (std::size_t row = 0; row < (block < router_blocks_ ? rows_ : 1); ++row)
      add_row(fabric, block, row);
  }
  first_terms_.push_back(links_.size());
}

RouterLaneMap::Place RouterLaneMap::place_of(const Wiring& wiring, std::uint32_t endpoint) const {
  const std::size_t lanes = settings_.lanes;
  const std::size_t node = raw(wiring.node_at(endpoint));
  const std::size_t port = raw(wiring.port_at(endpoint));
  if (wiring.is_terminal(endpoint)) return {router_blocks_ + node / lanes, 0, node % lanes};
  return settings_.ports_in_lanes ? Place{node, port / lanes, port % lanes}
                                  : Place{node / lanes, port, node % lanes};
}

std::size_t RouterLaneMap::flit_lane_of(const Wiring& wiring, std::uint32_t endpoint) const {
  const Place at = place_of(wiring, endpoint);
  return at.lane + (wiring.is_terminal(endpoint) ? flit_lane(rows_, at.block - router_blocks_)
                                                 : flit_lane(at.row, at.block));
}

std::uint32_t RouterLaneMap::endpoint_at(const Wiring& wiring, Place place) const {
  const auto across = [&](std::size_t index) { return index * settings_.lanes + place.lane; };
  if (place.block >= router_blocks_) {
    const std::size_t terminal = across(place.block - router_blocks_);
    return terminal < wiring.terminals() ? wiring.endpoint(static_cast<Node>(terminal))
                                         : Wiring::kNone;
  }
  const std::size_t router = settings_.ports_in_lanes ? place.block : across(place.block);
  const std::size_t port = settings_.ports_in_lanes ? across(place.row) : place.row;
  return router < wiring.routers() && port < wiring.ports()
             ? wiring.endpoint({static_cast<Node>(router), static_cast<Port>(port)})
             : Wiring::kNone;
}

std::size_t RouterLaneMap::block_of_queue(std::size_t queue) const {
  const std::size_t row = queue / (vcs_ * settings_.lanes);
  const std::size_t router_rows = router_blocks_ * rows_;
  return row < router_rows ? row / rows_ : router_blocks_ + row - router_rows;
}

Node RouterLaneMap::router_of_queue(std::size_t queue) const {
  const std::size_t block = block_of_queue(queue);
  return static_cast<Node>(
      settings_.ports_in_lanes ? block : block * settings_.lanes + queue % settings_.lanes);
}

std::size_t RouterLaneMap::region_of(std::size_t block) const {
  return block < router_blocks_ ? block * regions_ / router_blocks_
                                : (block - router_blocks_) * regions_ / terminal_blocks_;
}

void RouterLaneMap::add_row(const Fabric& fabric, std::size_t block, std::size_t row) {
  const Wiring& wiring = fabric.wiring();
  const std::size_t lanes = settings_.lanes;
  const auto row_number = [&](std::size_t of_block, std::size_t in_block) {
    return of_block < router_blocks_ ? of_block * rows_ + in_block
                                     : router_blocks_ * rows_ + of_block - router_blocks_;
  };
  const auto sent_by = [&](std::uint32_t endpoint, std::uint32_t cycles_ago) {
    return static_cast<std::int64_t>((frames_ - cycles_ago) * frame_lanes() +
                                     flit_lane_of(wiring, endpoint));
  };
  const auto exit_to = [&](std::uint32_t endpoint) {
    const Place at = place_of(wiring, endpoint);
    const bool is_sink = wiring.is_terminal(endpoint);
    const std::size_t queue = row_number(at.block, at.row) * vcs_ * lanes + at.lane;
    const bool crosses = regions_ > 1 && region_of(at.block) != region_of(block);
    // A head that enters a sink is routed once more, at the router that it leaves, to no effect.
    const Node router = wiring.node_at(is_sink ? wiring.upstream(endpoint) : endpoint);
    return Exit{static_cast<std::uint32_t>(queue) | (crosses ? Exit::kOtherRegion : 0),
                fabric.navigator().routing().router_address(router)};
  };

  std::vector<std::int64_t> flits(lanes, LaneLinks::kNoSource);
  std::vector<std::int64_t> credits = flits;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const std::uint32_t endpoint = endpoint_at(wiring, {block, row, lane});
    if (endpoint == Wiring::kNone) continue;
    if (const std::uint32_t from = wiring.upstream(endpoint); from != Wiring::kNone)
      flits[lane] = sent_by(from, wiring.link_cycles(from));
    if (const std::uint32_t to = wiring.downstream(endpoint); to != Wiring::kNone) {
      credits[lane] =
          sent_by(to, wiring.link_cycles(endpoint)) + static_cast<std::int64_t>(credit_offset());
      exits_[row_number(block, row) * lanes + lane] = exit_to(to);
    }
  }
  links_.add_vector(flits);
  links_.add_vector(credits);
}

}  // namespace weft
