#pragma once

#include <deque>
#include <memory>
#include <weft/sim/circuit.hpp>
#include <weft/systemc/gate_module.hpp>
#include <weft/systemc/router_maker.hpp>
#include <weft/systemc/router_module.hpp>
#include <weft/systemc/switch_module.hpp>
#include <weft/systemc/terminal_module.hpp>

namespace weft {

/// A whole fabric: a module for each router, terminal and switch, joined by TLM-2.0 links.
/// Bind `clock`, and both stream sockets of every terminal.
class FabricModule final : public DomainModule {
 public:
  FabricModule(const sc_core::sc_module_name& name, Fabric fabric, const sc_core::sc_time& period,
               const RouterMaker& make_router = {});

  /// A flit's tag is Fabric::tag(source, destination).
  TargetSocket<StreamProtocol>& input(Node terminal) { return inputs_[raw(terminal)]->socket; }
  InitiatorSocket<StreamProtocol>& output(Node terminal) { return outputs_[raw(terminal)]->socket; }

  /// For switches that a control word sets, while the network is empty.
  void set_switches(const Settings& settings);

  /// Fills in `links` and `switches`, once the cycle has settled.
  void probe(Cycle cycle, Snapshot& snapshot);

 private:
  void build_routers(const sc_core::sc_time& period, const RouterMaker& make_router);
  void build_switches(const sc_core::sc_time& period);
  CreditOut& sender(std::uint32_t endpoint);
  CreditIn& receiver(std::uint32_t endpoint);
  SwitchModule& switch_at(std::uint32_t column, std::uint32_t position);

  Fabric fabric_;
  std::vector<std::unique_ptr<RouterShell>> routers_;
  std::deque<TerminalModule> terminals_;
  std::deque<SwitchModule> switches_;
  std::unique_ptr<GateModule> gate_;
  std::vector<StreamIn*> inputs_;
  std::vector<StreamOut*> outputs_;
};

}  // namespace weft
