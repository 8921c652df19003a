#include "systemc/modules/gate_module.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/circuit/gated_streams.hpp"

namespace weft::detail {

GateModule::GateModule(const sc_core::sc_module_name& name, std::vector<const StreamOut*> exits,
                       const sc_core::sc_time& period)
    : ClockedModule(name, period), exits_(std::move(exits)), gate_(exits_.size()) {
  for (std::size_t port = 0; port < exits_.size(); ++port) {
    in.emplace_back(fmt::format("in_{}", port).c_str(), this);
    out.emplace_back(fmt::format("out_{}", port).c_str(), this);
  }
}

bool GateModule::tick(Cycle /*cycle*/) {
  const std::uint32_t was_open_for = gate_.open_for();
  tick_gate(
      gate_, exits_.size(), [&](std::uint32_t port) -> auto& { return in[port].state(); },
      [&](std::uint32_t port) -> auto& { return exits_[port]->state(); });
  const bool waiting =
      std::any_of(in.begin(), in.end(), [](const StreamIn& one) { return one.flit() != nullptr; });
  if (gate_.open_for() != was_open_for) unsettle();
  return waiting || !gate_.idle();
}

void GateModule::settle() {
  for (std::uint32_t port = 0; port < exits_.size(); ++port) {
    const bool passes = gate_passes(gate_, port, in[port].state());
    out[port].offer(passes ? in[port].flit() : nullptr);
    in[port].set_ready(passes && out[port].ready());
  }
}

}  // namespace weft::detail
