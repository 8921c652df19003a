#pragma once

#include <array>
#include <weft/systemc/stream_link.hpp>

#include "hardware/exchange_switch.hpp"

namespace weft::detail {

/// One 2x2 exchange switch. Index 0 is the upper port.
class SwitchModule final : public ClockedModule {
 public:
  std::array<StreamIn, 2> in;
  std::array<StreamOut, 2> out;

  /// `stage` is the bit of the tag that the switch reads.
  SwitchModule(const sc_core::sc_module_name& name, SwitchMode mode, std::uint32_t stage,
               const sc_core::sc_time& period, FlitExtent extent = {})
      : ClockedModule(name, period),
        in{{{"upper_in", this, extent}, {"lower_in", this, extent}}},
        out{{{"upper_out", this, extent}, {"lower_out", this, extent}}},
        switch_(mode, stage, extent) {}

  void set_state(SwitchState state) {
    switch_.set_state(state);
    unsettle();
  }

  SwitchProbe probe() const { return {switch_.state(), switch_.drops()}; }

 private:
  bool tick(Cycle /*cycle*/) override {
    if (switch_.idle()) return false;
    switch_.tick();
    unsettle();
    return true;
  }

  void settle() override {
    switch_.settle({in[0].flit(), in[1].flit()}, {out[0].ready(), out[1].ready()});
    for (std::size_t port = 0; port < 2; ++port) {
      out[port].offer(switch_.output(port));
      in[port].set_ready(switch_.takes(port));
    }
  }

  ExchangeSwitch switch_;
};

}  // namespace weft::detail
