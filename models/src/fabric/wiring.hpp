#pragma once

#include <cstdint>
#include <vector>
#include <weft/topology/graph.hpp>

namespace weft::detail {

/// A graph as every back end wires it: routers of one radix, and terminals, as numbered endpoints.
/// Port p of router r is endpoint r * ports + p, and the terminals follow. A link has the number of
/// the endpoint that sends flits on it.
class Wiring {
 public:
  static constexpr std::uint32_t kNone = ~0U;
  /// The cycles that the link from a terminal takes, which no link beats.
  static constexpr std::uint32_t kTerminalCycles = 2;

  Wiring(const Graph& graph, std::uint32_t hop_cycles, std::uint32_t exit_cycles);

  std::uint32_t routers() const { return routers_; }
  std::uint32_t ports() const { return ports_; }
  std::uint32_t terminals() const { return endpoints() - routers_ * ports_; }
  std::uint32_t endpoints() const { return static_cast<std::uint32_t>(downstream_.size()); }

  std::uint32_t endpoint(Socket socket) const {
    return raw(socket.router) * ports_ + raw(socket.port);
  }
  std::uint32_t endpoint(Node terminal) const { return routers_ * ports_ + raw(terminal); }
  bool is_terminal(std::uint32_t endpoint) const {
    return endpoint != kNone && endpoint >= routers_ * ports_;
  }
  Port port_at(std::uint32_t endpoint) const { return Port{endpoint % ports_}; }

  /// The router or the terminal that has this endpoint.
  Node node_at(std::uint32_t endpoint) const {
    return Node{is_terminal(endpoint) ? endpoint - routers_ * ports_ : endpoint / ports_};
  }

  /// The endpoint that this one sends flits to, or kNone.
  std::uint32_t downstream(std::uint32_t endpoint) const { return downstream_[endpoint]; }
  /// The endpoint that sends flits to this one, or kNone.
  std::uint32_t upstream(std::uint32_t endpoint) const { return upstream_[endpoint]; }

  bool fed_by_terminal(Socket input) const { return is_terminal(upstream(endpoint(input))); }
  /// From a grant at this endpoint to a bid at the other end of its link; 0 if it has none.
  std::uint32_t link_cycles(std::uint32_t endpoint) const { return cycles_[endpoint]; }
  std::uint32_t longest_link() const { return longest_link_; }

 private:
  void connect(std::uint32_t from, std::uint32_t to, std::uint32_t cycles);

  std::uint32_t routers_;
  std::uint32_t ports_;
  std::uint32_t longest_link_ = 0;
  std::vector<std::uint32_t> downstream_;
  std::vector<std::uint32_t> upstream_;
  std::vector<std::uint8_t> cycles_;
};

}  // namespace weft::detail
