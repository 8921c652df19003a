#include <weft/systemc/clocked_module.hpp>

namespace weft {

GatingModule::GatingModule(const sc_core::sc_module_name& name) : sc_module(name) {
  SC_METHOD(on_edge);
  sensitive << clock.pos();
  dont_initialize();
  process_ = sc_core::sc_get_current_process_handle();
}

// An immediate notification keeps the modules inside in the delta cycle of the edge.
void GatingModule::on_edge() { awake_ > 0 ? edge_.notify() : process_.disable(); }

ClockedModule::ClockedModule(const sc_core::sc_module_name& name, const sc_core::sc_time& period)
    : sc_module(name),
      gate_(dynamic_cast<GatingModule*>(get_parent_object())),
      period_(period.value()) {
  SC_METHOD(on_edge);
  if (gate_ != nullptr) {
    sensitive << gate_->edge_;
    ++gate_->awake_;
  } else {
    sensitive << clock.pos();
  }
  dont_initialize();
  process_ = sc_core::sc_get_current_process_handle();
  SC_METHOD(on_unsettled);
  sensitive << unsettled_;
}

// Disabling a process costs the kernel far less than a change of its sensitivity.
void ClockedModule::on_edge() {
  if (tick(Cycle{simcontext()->time_stamp().value() / period_})) return;
  asleep_ = true;
  process_.disable();
  if (gate_ != nullptr) --gate_->awake_;
}

void ClockedModule::rouse() {
  asleep_ = false;
  process_.enable();
  if (gate_ != nullptr && gate_->awake_++ == 0) gate_->process_.enable();
}

}  // namespace weft
