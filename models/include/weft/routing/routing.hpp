#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/base/ids.hpp>

namespace weft {

/// What a flit carries to say where it goes, and what a router compares it with.
using Address = std::uint32_t;

/// A way out of a router. With no VCs, there is none.
struct Hop {
  /// The bit of `packed()` that holds `to_terminal`.
  static constexpr std::uint32_t kTerminalBit = 1U << 15;

  Port port{};               ///< the output
  VcSet vcs = 0;             ///< the virtual channels that the packet may take, a bit for each
  bool to_terminal = false;  ///< the output leads to a terminal, and not to another router

  /// The hop as one word, which is how a RouteBatch holds it.
  std::uint32_t packed() const {
    return raw(port) | (to_terminal ? kTerminalBit : 0) | std::uint32_t{vcs} << 16;
  }
  /// The reverse of `packed`.
  static Hop unpack(std::uint32_t word) {
    return {Port{word & (kTerminalBit - 1)}, static_cast<VcSet>(word >> 16),
            (word & kTerminalBit) != 0};
  }

  bool operator==(const Hop&) const = default;
};

/// What routing offers a head, the first flit of a packet. An adaptive router takes the less
/// congested of `first` and `second`, and failing that the escape. Other routers read only `first`.
struct Route {
  Hop first;   ///< the only hop, or the one that wins a tie
  Hop second;  ///< another way on; repeat `first` if there is none
  Hop escape;  ///< on Traits::escape_vcs, if the routing has any
};

/// Heads to route. Entry i of each array is about head i. The arrays can be read and written up to
/// the next multiple of kPadding, so that vector code needs no loop for the remainder.
struct RouteBatch {
  static constexpr std::size_t kPadding = 16;  ///< entries in the widest vector

  std::size_t size = 0;                   ///< the number of heads
  const Address* routers = nullptr;       ///< the Routing::router_address of where each head is
  const Address* destinations = nullptr;  ///< the Routing::terminal_address of where it is going
  std::uint32_t* first = nullptr;         ///< write Route::first here, as Hop::packed()
  std::uint32_t* second = nullptr;        ///< likewise, but only if the routing is adaptive
  std::uint32_t* escape = nullptr;        ///< likewise, but only if the routing is adaptive
};

/// A routing algorithm: a function of the router and the destination. It is called once a cycle on
/// all heads that move, so it can use vectors. To use your own, derive from this class and pass it
/// to the constructor of Fabric; docs/extending.md has an example.
class Routing {
 public:
  /// What weft needs to know of a routing beside its routes. The defaults suit any fixed routing.
  struct Traits {
    /// Whether it fills in `second` and `escape`, for the router to choose from.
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

  /// Writes the hops of every head of the batch. Several threads may call it at once.
  /// A hop to a terminal has the port Graph::exit gives, and allows the VCs that terminals use: VC
  /// 0 if the routing is ordered, and otherwise all.
  virtual void route(const RouteBatch& batch) const = 0;
  /// Must give the same answer every time.
  virtual Traits traits() const { return {}; }

  /// What `route` is told of a router: its number, unless another form is quicker to route by.
  virtual Address router_address(Node router) const { return raw(router); }
  /// The same for a destination.
  virtual Address terminal_address(Node terminal) const { return raw(terminal); }

  /// Calls `route` for a single head.
  Route route_one(Address router, Address destination) const;
};

/// Part `index` of `vcs` VCs that are split into `parts`; all of them if there are too few to
/// split.
constexpr VcSet vc_share(std::uint32_t index, std::uint32_t parts, std::uint32_t vcs) {
  return vcs < parts ? first_vcs(vcs)
                     : first_vcs(vcs * (index + 1) / parts) ^ first_vcs(vcs * index / parts);
}

}  // namespace weft
