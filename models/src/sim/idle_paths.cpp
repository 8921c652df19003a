#include "sim/idle_paths.hpp"

#include <algorithm>
#include <bit>
#include <weft/base/bits.hpp>

#include "fabric/router_fabric.hpp"
#include "routing/grid_routing.hpp"

namespace weft::detail {

IdlePaths::IdlePaths(const Fabric& fabric) : fabric_(fabric) {
  if (!fabric.has_routers()) return;
  const Navigator& navigator = fabric.navigator();
  const auto* const routing = dynamic_cast<const GridRouting*>(&navigator.routing());
  bool links_alike = true;
  fabric.graph().for_each_channel(
      [&](Socket /*from*/, const Channel& channel) { links_alike &= channel.cycles == 0; });
  if (routing != nullptr && links_alike && navigator.parts().scheme != Navigator::Scheme::valiant) {
    grid_ = &routing->grid();
    for (std::uint32_t terminal = 0; terminal < fabric.terminals(); ++terminal)
      coordinates_.push_back(grid_->address(fabric.graph().entry(Node{terminal}).router));
    return;
  }
  constexpr std::uint64_t kMaxEntries = 1U << 20;
  const std::uint64_t pairs = std::uint64_t{fabric.terminals()} * fabric.terminals();
  entries_.resize(std::bit_ceil(std::min(pairs * navigator.vias(), kMaxEntries)));
}

IdlePath IdlePaths::between(Node source, Node destination, Node via) {
  if (grid_ != nullptr) return on_grid(source, destination);
  if (!fabric_.has_routers()) {
    const std::uint32_t stages = fabric_.staged().columns();
    return {stages, fabric_.hardware().stage_registers ? stages : 0};
  }
  const std::uint64_t terminals = fabric_.terminals();
  const std::uint64_t key = (raw(via) * terminals + raw(source)) * terminals + raw(destination);
  Entry& entry = entries_[key & (entries_.size() - 1)];
  if (entry.key != key) entry = {key, trace(source, destination, via)};
  return entry.path;
}

IdlePath IdlePaths::on_grid(Node source, Node destination) const {
  std::uint32_t hops = 0;
  for (const Grid::Dimension& dimension : grid_->dimensions()) {
    const auto coordinate = [&](Node terminal) {
      return static_cast<int>(coordinates_[raw(terminal)] >> dimension.first_bit &
                              low_bits(bits_for(dimension.size)));
    };
    const std::uint32_t apart = std::abs(coordinate(source) - coordinate(destination));
    hops += dimension.wraps ? std::min(apart, dimension.size - apart) : apart;
  }
  const Hardware& hardware = fabric_.hardware();
  return {hops,
          Wiring::kTerminalCycles + hops * hardware.hop_cycles + hardware.exit_cycles +
              (hops + 1) * hardware.head_delay,
          2 * std::max(hops > 0 ? hardware.hop_cycles : 0, hardware.exit_cycles), hardware.depth};
}

IdlePath IdlePaths::trace(Node source, Node destination, Node via) const {
  const Hardware& hardware = fabric_.hardware();
  const auto steps = trace_path(fabric_.graph(), fabric_.navigator(), source, destination, via);
  IdlePath path{static_cast<std::uint32_t>(steps.size() - 1), Wiring::kTerminalCycles, 0,
                hardware.depth};
  for (const PathStep& step : steps) {
    const std::uint32_t cycles =
        fabric_.wiring().link_cycles(fabric_.wiring().endpoint({step.router, step.hop.port}));
    path.head_cycles += cycles + hardware.head_delay;
    path.credit_loop = std::max(path.credit_loop, 2 * cycles);
  }
  return path;
}

}  // namespace weft::detail
