#include <algorithm>
#include <bit>
#include <weft/sim/circuit_paths.hpp>

namespace weft {

IdlePaths::IdlePaths(const Fabric& fabric) : fabric_(fabric) {
  constexpr std::uint64_t kMaxEntries = 1U << 16;
  const std::uint64_t pairs = std::uint64_t{fabric.terminals()} * fabric.terminals();
  entries_.resize(std::bit_ceil(std::min(pairs, kMaxEntries)));
}

IdlePath IdlePaths::trace(Node source, Node destination, Node via) const {
  const Hardware& hardware = fabric_.hardware();
  if (!fabric_.has_routers()) {
    const std::uint32_t stages = fabric_.staged().columns();
    return {stages, hardware.stage_registers ? stages : 0};
  }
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

}  // namespace weft
