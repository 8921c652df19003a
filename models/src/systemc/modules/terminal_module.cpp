#include "systemc/modules/terminal_module.hpp"

namespace weft::detail {

bool TerminalModule::tick(Cycle cycle) {
  if (in.state().moves()) {
    const Terminal::VcFlit& sent = terminal_.inject(*in.flit());
    inject.send_flit(cycle, sent.vc, sent.flit);
  }
  if (out.state().moves()) {
    eject.send_credit(cycle, terminal_.output()->vc);
    terminal_.pop_output();
  }
  const bool expecting = deliver(
      raw(cycle) + 1, [&](Port, Vc vc, const Flit& flit) { terminal_.deliver_flit(vc, flit); },
      [&](Port, Vc vc) { terminal_.deliver_credit(vc); });
  if (in.ready() != terminal_.can_inject() || out.flit() != nullptr ||
      terminal_.output() != nullptr)
    unsettle();
  return expecting || in.flit() != nullptr || terminal_.output() != nullptr ||
         !terminal_.can_inject();
}

void TerminalModule::settle() {
  in.set_ready(terminal_.can_inject());
  const Terminal::VcFlit* const front = terminal_.output();
  front != nullptr ? out.offer(&front->flit, front->vc) : out.offer(nullptr);
}

}  // namespace weft::detail
