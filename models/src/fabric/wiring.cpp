#include "fabric/wiring.hpp"

#include <weft/base/error.hpp>

namespace weft::detail {

Wiring::Wiring(const Graph& graph, std::uint32_t hop_cycles, std::uint32_t exit_cycles)
    : routers_(graph.routers()),
      ports_(graph.ports()),
      downstream_(routers_ * ports_ + graph.terminals(), kNone),
      upstream_(downstream_),
      cycles_(downstream_.size()) {
  graph.for_each_channel([&](Socket from, const Channel& channel) {
    connect(endpoint(from), endpoint({channel.to, channel.port}),
            channel.cycles != 0 ? channel.cycles : hop_cycles);
  });
  for (std::uint32_t terminal = 0; terminal < graph.terminals(); ++terminal) {
    connect(endpoint(graph.exit(Node{terminal})), endpoint(Node{terminal}), exit_cycles);
    connect(endpoint(Node{terminal}), endpoint(graph.entry(Node{terminal})), kTerminalCycles);
  }
}

void Wiring::connect(std::uint32_t from, std::uint32_t to, std::uint32_t cycles) {
  if (upstream_[to] != kNone) {
    throw InputError("two channels arrive at port {} of router {}; give each its own port",
                     raw(port_at(to)), raw(node_at(to)));
  }
  require_range("hop-cycles", cycles, kTerminalCycles, 255);
  downstream_[from] = to;
  upstream_[to] = from;
  cycles_[from] = static_cast<std::uint8_t>(cycles);
  longest_link_ = std::max(longest_link_, cycles);
}

}  // namespace weft::detail
