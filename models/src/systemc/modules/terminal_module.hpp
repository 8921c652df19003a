#pragma once

#include <weft/systemc/stream_link.hpp>

#include "fabric/router_fabric.hpp"
#include "hardware/terminal.hpp"
#include "systemc/modules/credit_link.hpp"

namespace weft::detail {

/// Joins a user's streams to a router port.
class TerminalModule final : public LinkedModule {
 public:
  StreamIn in;
  StreamOut out;
  CreditOut inject{"inject", *this, Port{}, Wiring::kTerminalCycles};
  CreditIn eject;

  /// The fabric must outlive the module.
  TerminalModule(const sc_core::sc_module_name& name, const Fabric& fabric,
                 const sc_core::sc_time& period)
      : LinkedModule(name, fabric, period, false),
        in("in", this, FlitExtent(fabric.hardware()), StreamEnd::Effect::wakes),
        out("out", this, FlitExtent(fabric.hardware()), StreamEnd::Effect::wakes),
        eject("eject", *this, Port{}, fabric.hardware().exit_cycles),
        terminal_(fabric) {}

 private:
  bool tick(Cycle cycle) override;
  void settle() override;

  Terminal terminal_;
};

}  // namespace weft::detail
