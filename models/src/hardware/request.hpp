#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "hardware/router_mode.hpp"

// The router's rules for a request, for code that asks about one queue at a time.
namespace weft::detail {

/// The front flit of a queue.
struct Front {
  Hop held;     ///< the output VC of a packet that is leaving; none at a head
  Route route;  ///< of the first head
};

/// The VCs of one output.
struct OutputVcs {
  VcSet busy = 0;
  std::array<std::uint16_t, Hardware::kMaxVcs> spent{};  ///< the credits that each lacks
};

struct Request {
  Hop hop;           ///< the output that the flit asks for, with the VCs that it may use
  VcSet usable = 0;  ///< those that it could take in this cycle
};

Request request_of(const RouterMode& mode, const Front& front,
                   const std::function<OutputVcs(Port)>& output_at);

}  // namespace weft::detail
