#include "systemc/modules/gate_module.hpp"

#include <fmt/core.h>

namespace weft::detail {
namespace {

bool broadcast_tail_moves(const LinkState& link) {
  return link.moves() && link.flit.last && link.flit.mask != 0;
}

}  // namespace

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
  gate_.arbitrate(
      [&](std::uint32_t port) { return in[port].flit() != nullptr && in[port].flit()->mask != 0; });
  bool waiting = false;
  for (std::size_t port = 0; port < exits_.size(); ++port) {
    if (broadcast_tail_moves(in[port].state())) gate_.tail_entered(in[port].flit()->mask);
    if (broadcast_tail_moves(exits_[port]->state())) gate_.tail_left();
    waiting |= in[port].flit() != nullptr;
  }
  if (gate_.open_for() != was_open_for) unsettle();
  return waiting || !gate_.idle();
}

void GateModule::settle() {
  for (std::uint32_t port = 0; port < exits_.size(); ++port) {
    const Flit* const flit = in[port].flit();
    const bool passes = flit != nullptr && (flit->mask == 0 || gate_.open_for() == port);
    out[port].offer(passes ? flit : nullptr);
    in[port].set_ready(passes && out[port].ready());
  }
}

}  // namespace weft::detail
