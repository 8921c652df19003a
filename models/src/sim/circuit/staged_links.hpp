#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>
#include <weft/sim/circuit.hpp>

#include "fabric/switch_fabric.hpp"

namespace weft::detail {

/// The wiring of a network of exchange switches, from which every circuit of one is built. Switches
/// are numbered column by column, and links as in Snapshot::links, so flits only ever pass from a
/// lower number to a higher one.
class StagedLinks {
 public:
  /// A port of a switch, or a terminal.
  struct End {
    bool is_terminal;
    std::uint32_t index;     ///< of the switch or the terminal
    std::uint32_t port = 0;  ///< of a switch: 0 is the upper
  };
  struct Link {
    End sender;
    End receiver;
  };

  explicit StagedLinks(const SwitchFabric& fabric);

  std::uint32_t terminals() const { return terminals_; }
  std::uint32_t switches() const { return static_cast<std::uint32_t>(into_switches_.size()); }
  /// The link from input t has the number t.
  const std::vector<Link>& links() const { return links_; }

  const Link& into(std::uint32_t index, std::uint32_t port) const {
    return links_[into_switches_[index][port]];
  }
  const Link& out_of(std::uint32_t index, std::uint32_t port) const {
    return links_[terminals_ + 2 * index + port];
  }
  const Link& to_output(std::uint32_t terminal) const { return links_[to_outputs_[terminal]]; }

  std::uint32_t column(std::uint32_t index) const { return index / (terminals_ / 2); }
  /// The textbook's number for the switch's column, which is the bit of a tag that it reads.
  std::uint32_t stage(std::uint32_t index) const { return stages_[column(index)]; }
  /// As in "stage_2_switch_0".
  std::string instance_name(std::uint32_t index) const;

  /// The flits that switches drop in a probed cycle.
  std::vector<const Flit*> dropped_flits(const Snapshot& snapshot) const;

 private:
  std::uint32_t terminals_;
  std::vector<std::uint32_t> stages_;
  std::vector<Link> links_;
  std::vector<std::array<std::uint32_t, 2>> into_switches_;
  std::vector<std::uint32_t> to_outputs_;
};

/// The ends of one link, for callers that need no table of them all.
StagedLinks::Link staged_link(const StagedNetwork& network, std::size_t link);

}  // namespace weft::detail
