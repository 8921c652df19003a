#include <weft/base/error.hpp>
#include <weft/systemc/fabric_module.hpp>

#include "sim/circuit/circuit_links.hpp"
#include "systemc/modules/fabric_parts.hpp"

namespace weft {

using namespace detail;

FabricModule::FabricModule(const sc_core::sc_module_name& name, const SafeFabric& fabric,
                           const sc_core::sc_time& period, const RouterMaker& make_router)
    : DomainModule(name, period) {
  require_circuit_size(fabric);
  if (const auto routers = as_routers(fabric)) {
    parts_ = make_router_parts(*routers, *this, period, make_router);
  } else if (make_router) {
    throw OptionError("element", "exchange switches have no routers to replace; use 'router'");
  } else {
    parts_ = make_switch_parts(SwitchFabric(fabric), *this, period);
  }
  inputs_ = parts_->inputs;
  outputs_ = parts_->outputs;
}

FabricModule::~FabricModule() = default;

void FabricModule::set_switches(const Settings& settings) { parts_->set_switches(settings); }

bool FabricModule::error(Node terminal) const { return parts_->error(terminal); }

void FabricModule::warn_of_dropped_packets(bool warns) { parts_->warn_of_dropped_packets(warns); }

void FabricModule::probe(Cycle cycle, Snapshot& snapshot) { parts_->probe(cycle, snapshot); }

}  // namespace weft
