#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <weft/systemc/clocked_module.hpp>

namespace weft {

using namespace detail;

ClockDomain::ClockDomain(sc_core::sc_in<bool>& clock, const sc_core::sc_time& period)
    : period_(period.value()) {
  sc_core::sc_spawn_options at_edges;
  at_edges.spawn_method();
  at_edges.set_sensitivity(&clock.pos());
  at_edges.dont_initialize();
  on_edge_ = sc_core::sc_spawn([this] { tick(); }, "on_edge", &at_edges);

  sc_core::sc_spawn_options at_changes;
  at_changes.spawn_method();
  at_changes.set_sensitivity(&changed_);
  sc_core::sc_spawn([this] { settle(); }, "on_change", &at_changes);
}

void ClockDomain::tick() {
  const Cycle cycle{sc_core::sc_time_stamp().value() / period_};
  running_.swap(awake_);
  awake_.clear();
  for (ClockedModule* module : running_) {
    module->awake_ = module->tick(cycle);
    if (module->awake_) awake_.push_back(module);
  }
  if (awake_.empty()) on_edge_.disable();
}

void ClockDomain::settle() {
  running_.swap(unsettled_);
  unsettled_.clear();
  for (ClockedModule* module : running_) {
    module->unsettled_ = false;
    module->settle();
  }
}

ClockedModule::ClockedModule(const sc_core::sc_module_name& name, const sc_core::sc_time& period)
    : sc_module(name) {
  auto* const parent = dynamic_cast<DomainModule*>(get_parent_object());
  if (parent == nullptr) own_domain_ = std::make_unique<ClockDomain>(clock, period);
  domain_ = parent != nullptr ? &parent->domain_ : own_domain_.get();
  domain_->awake_.push_back(this);
  domain_->unsettled_.push_back(this);
}

}  // namespace weft
