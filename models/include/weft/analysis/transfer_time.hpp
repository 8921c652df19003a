#pragma once

#include <cstdint>

namespace weft {

/// One message, and the links that it crosses. Times are in any one unit.
struct Transfer {
  std::uint64_t bits = 0;
  double bandwidth = 1;           ///< bits in a unit of time
  std::uint64_t flit_bits = 1;    ///< what a wormhole router waits for
  std::uint64_t header_bits = 1;  ///< what a cut-through router waits for
  std::uint64_t probe_bits = 1;   ///< what sets up a circuit
  double flight = 0;              ///< along each link
  double send_overhead = 0;
  double receive_overhead = 0;
};

/// Until the whole message has arrived, in an idle network.
struct TransferTimes {
  std::uint32_t hops = 0;
  double store_and_forward = 0;
  double cut_through = 0;
  double wormhole = 0;
  double circuit = 0;
};

/// Over `hops` links, and so through one node fewer. Throws an OptionError for a value out of
/// range.
TransferTimes transfer_times(const Transfer& transfer, std::uint32_t hops);

}  // namespace weft
