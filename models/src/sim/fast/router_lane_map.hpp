#pragma once

#include <cstdint>
#include <vector>

#include "fabric/router_fabric.hpp"
#include "sim/fast/lane_links.hpp"
#include "sim/fast/plane_array.hpp"

namespace weft::detail {

/// Where the routers and terminals of a fabric lie in vectors of a given width.
///
/// A *lane* is one element of a vector, and a *plane* is a vector that holds one register of as
/// many routers or terminals. A *block* is those routers or terminals. A block of routers has a
/// *row* for each port, and a block of terminals has one row. With ports in lanes, a block is a
/// single router, whose ports fill the rows. A *slot* is a lane of a row, and so one port of one
/// router, or one terminal. Terminals are numbered after routers. docs/engine.md has a picture.
///
/// What each cycle sends is kept in a *frame*: a plane of flits and then a plane of credits, with a
/// lane for each endpoint. Frames form a ring that is a little longer than the slowest link.
///
/// A *region* is the blocks that one thread runs. If there are several, empty blocks follow each,
/// or the processor would prefetch lines that another core is writing.
class RouterLaneMap {
 public:
  struct Settings {
    std::size_t lanes;
    std::size_t lane_bytes;
    bool ports_in_lanes;
    std::size_t most_regions;

    std::size_t routers_in_a_block() const { return ports_in_lanes ? 1 : lanes; }
  };

  /// Where a head goes when it leaves through a slot, or starts from a terminal.
  struct Exit {
    static constexpr std::uint32_t kOtherRegion = 1U << 31;

    std::uint32_t queue = 0;  ///< VC 0 of the input at the other end, perhaps with kOtherRegion
    Address router = 0;       ///< of the router there
  };

  struct Place {
    std::size_t block;
    std::size_t row;  ///< in the block
    std::size_t lane;
  };

  RouterLaneMap(const RouterFabric& fabric, Settings settings);

  std::size_t lanes() const { return settings_.lanes; }
  std::size_t rows() const { return rows_; }
  std::size_t router_blocks() const { return router_blocks_; }
  std::size_t terminal_blocks() const { return terminal_blocks_; }
  std::size_t blocks() const { return router_blocks_ + terminal_blocks_; }
  /// The slots of the terminals follow these, in order.
  std::size_t router_slots() const { return router_blocks_ * rows_ * settings_.lanes; }
  std::size_t terminal_slots() const { return terminal_blocks_ * settings_.lanes; }
  std::size_t slots() const { return router_slots() + terminal_slots(); }
  const Exit* exits() const { return exits_.data(); }

  Place place_of(const Wiring& wiring, std::uint32_t endpoint) const;
  std::size_t block_of_queue(std::size_t queue) const;
  Node router_of_queue(std::size_t queue) const;

  /// Whether the state of a region is too large for a core's own cache.
  bool outgrows_cache() const { return outgrows_cache_; }

  std::size_t regions() const { return regions_; }
  /// An empty block gives a number that no region has.
  std::size_t region_of(std::size_t block) const { return contents_[block].region; }
  /// The number of its first router or terminal.
  std::size_t first_node_of(std::size_t block) const { return contents_[block].first_node; }

  std::size_t frames() const { return frames_; }
  std::size_t frame_after(std::size_t frame) const { return frame + 1 == frames_ ? 0 : frame + 1; }
  std::size_t frame_lanes() const { return 2 * credit_offset(); }
  /// Where a row's flits lie, in lanes from the start of a frame. For terminals, pass `rows()` and
  /// count blocks from their first.
  std::size_t flit_lane(std::size_t row, std::size_t block) const {
    return margin_ + (row * router_blocks_ + block) * settings_.lanes;
  }
  std::size_t flit_lane_of(const Wiring& wiring, std::uint32_t endpoint) const;
  std::size_t credit_offset() const { return flit_lane(rows_, terminal_blocks_) + margin_; }

  /// For each row of routers and then each terminal block: the flits that arrive, and then the
  /// credits.
  const LaneLinks& links() const { return links_; }
  std::size_t first_term(std::size_t block) const {
    return links_.first_term(2 * first_row(block));
  }

 private:
  struct Contents {
    std::uint32_t region = ~0U;
    std::uint32_t first_node = ~0U;
  };

  std::size_t first_row(std::size_t block) const {
    return block < router_blocks_ ? block * rows_ : router_blocks_ * (rows_ - 1) + block;
  }
  /// Appends blocks for so many routers or terminals, and returns where each vector of them went.
  std::vector<std::uint32_t> add_blocks(std::size_t nodes, std::size_t in_a_block);
  std::uint32_t endpoint_at(const Wiring& wiring, Place place) const;
  void add_row(const RouterFabric& fabric, std::size_t block, std::size_t row);

  Settings settings_;
  std::size_t vcs_;
  std::size_t margin_;
  std::size_t rows_;
  std::size_t regions_;
  std::vector<Contents> contents_;
  std::vector<std::uint32_t> block_of_routers_;
  std::size_t router_blocks_;
  std::vector<std::uint32_t> block_of_terminals_;
  std::size_t terminal_blocks_;
  bool outgrows_cache_;
  std::size_t frames_;
  PlaneArray<Exit> exits_;
  LaneLinks links_;
};

}  // namespace weft::detail
