#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/base/ids.hpp>

namespace weft {

/// What a flit carries to say where it goes, and what a router compares it with.
using Address = std::uint32_t;

/// A way out of a router. With no VCs, there is none.
struct Hop {
  static constexpr std::uint32_t kTerminalBit = 1U << 15;

  Port port{};
  VcSet vcs = 0;  ///< the VCs that the packet may take
  bool to_terminal = false;

  std::uint32_t packed() const {
    return raw(port) | (to_terminal ? kTerminalBit : 0) | std::uint32_t{vcs} << 16;
  }
  static Hop unpack(std::uint32_t word) {
    return {Port{word & (kTerminalBit - 1)}, static_cast<VcSet>(word >> 16),
            (word & kTerminalBit) != 0};
  }

  bool operator==(const Hop&) const = default;
};

/// What routing offers a head. An adaptive router takes the less congested of `first` and `second`,
/// and failing that the escape. Other routers read only `first`.
struct Route {
  Hop first;
  Hop second;
  Hop escape;
};

/// Heads to route, as arrays that can be read and written up to the next multiple of kPadding.
/// The results are Hop::packed().
struct RouteBatch {
  static constexpr std::size_t kPadding = 16;

  std::size_t size = 0;
  const Address* routers = nullptr;
  const Address* destinations = nullptr;
  std::uint32_t* first = nullptr;
  std::uint32_t* second = nullptr;  ///< these two only for an adaptive routing
  std::uint32_t* escape = nullptr;
};

/// A routing algorithm: a function of the router and the destination. It is called once a cycle on
/// all heads that move, so it can use vectors.
class Routing {
 public:
  struct Traits {
    bool adaptive = false;
    /// A packet that enters these VCs stays in them. They must be free of deadlock by themselves.
    VcSet escape_vcs = 0;
    /// Whether no hop offers a choice of port or VC, so that packets keep their order.
    bool ordered = false;
    /// The VCs with which it cannot deadlock; 0 if nothing is known, and weft must check it.
    std::uint32_t vcs_needed = 0;
    /// Whether some pairs have no route.
    bool partial = false;
  };

  virtual ~Routing() = default;

  /// A hop to a terminal has the port Graph::exit gives, and allows the VCs that terminals use: VC
  /// 0 if the routing is ordered, and otherwise all.
  virtual void route(const RouteBatch& batch) const = 0;
  virtual Traits traits() const { return {}; }

  virtual Address router_address(Node router) const { return raw(router); }
  virtual Address terminal_address(Node terminal) const { return raw(terminal); }

  Route route_one(Address router, Address destination) const;
};

/// Part `index` of `vcs` VCs that are split into `parts`; all of them if there are too few to
/// split.
constexpr VcSet vc_share(std::uint32_t index, std::uint32_t parts, std::uint32_t vcs) {
  return vcs < parts ? first_vcs(vcs)
                     : first_vcs(vcs * (index + 1) / parts) ^ first_vcs(vcs * index / parts);
}

}  // namespace weft
