#pragma once

#include <memory>
#include <vector>
#include <weft/analysis/safe_fabric.hpp>
#include <weft/sim/circuit.hpp>
#include <weft/systemc/router_maker.hpp>
#include <weft/systemc/stream_link.hpp>

namespace weft {

namespace detail {
class FabricParts;
}  // namespace detail

/// A whole fabric: a module for each router, terminal and switch, joined by TLM-2.0 links.
/// Bind `clock`, and both stream sockets of every terminal.
class FabricModule final : public detail::DomainModule {
 public:
  /// `period` is that of the clock. `make_router` can put RTL in the place of some routers.
  FabricModule(const sc_core::sc_module_name& name, const SafeFabric& fabric,
               const sc_core::sc_time& period, const RouterMaker& make_router = {});
  ~FabricModule() override;

  /// A terminal's streams, into the fabric and out of it. A flit's tag is
  /// Fabric::tag(source, destination).
  TargetSocket<StreamProtocol>& input(Node terminal) { return inputs_[raw(terminal)]->socket; }
  InitiatorSocket<StreamProtocol>& output(Node terminal) { return outputs_[raw(terminal)]->socket; }

  /// A packet whose destination does not exist, or cannot be reached, is taken and dropped. This is
  /// true in the cycle after its first flit moved, as `error_o` of the RTL is.
  bool error(Node terminal) const;
  /// Each such packet also gets the SystemC warning "weft/destination_exists", unless this turns it
  /// off.
  void warn_of_dropped_packets(bool warns);

  /// For switches that a control word sets, while the network is empty.
  void set_switches(const Settings& settings);

  /// Fills in `links` and `switches`, once the cycle has settled.
  void probe(Cycle cycle, Snapshot& snapshot);

 private:
  std::unique_ptr<detail::FabricParts> parts_;
  std::vector<StreamIn*> inputs_;
  std::vector<StreamOut*> outputs_;
};

}  // namespace weft
