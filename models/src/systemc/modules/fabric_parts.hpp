#pragma once

#include <memory>
#include <vector>
#include <weft/systemc/router_maker.hpp>
#include <weft/systemc/stream_link.hpp>

#include "fabric/router_fabric.hpp"
#include "fabric/switch_fabric.hpp"

namespace weft::detail {

/// The modules inside a FabricModule, bound to each other and to its clock.
class FabricParts {
 public:
  virtual ~FabricParts() = default;

  virtual void set_switches(const Settings& /*settings*/) {}
  virtual bool error(Node /*terminal*/) const { return false; }
  virtual void warn_of_dropped_packets(bool /*warns*/) {}
  virtual void probe(Cycle cycle, Snapshot& snapshot) = 0;

  /// By terminal.
  std::vector<StreamIn*> inputs;
  std::vector<StreamOut*> outputs;
};

std::unique_ptr<FabricParts> make_router_parts(const RouterFabric& fabric, DomainModule& parent,
                                               const sc_core::sc_time& period,
                                               const RouterMaker& make_router);
std::unique_ptr<FabricParts> make_switch_parts(const SwitchFabric& fabric, DomainModule& parent,
                                               const sc_core::sc_time& period);

}  // namespace weft::detail
