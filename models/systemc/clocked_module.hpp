#pragma once

#include <systemc>
#include <weft/base/ids.hpp>

namespace weft {

/// A module that passes its clock on to the ClockedModules inside it only while one is awake.
class GatingModule : public sc_core::sc_module {
 public:
  sc_core::sc_in<bool> clock{"clock"};

 protected:
  explicit GatingModule(const sc_core::sc_module_name& name);

 private:
  friend class ClockedModule;
  SC_HAS_PROCESS(GatingModule);

  void on_edge();

  sc_core::sc_process_handle process_;
  sc_core::sc_event edge_;
  std::uint32_t awake_ = 0;
};

/// A module that works at rising clock edges, and is not run while it is idle.
class ClockedModule : public sc_core::sc_module {
 public:
  sc_core::sc_in<bool> clock{"clock"};

  /// Asks for a `tick` at the next edge.
  void wake() {
    if (asleep_) rouse();
  }

  /// Asks for a `settle` in the next delta cycle, and for a `tick`.
  void unsettle() {
    unsettled_.notify(sc_core::SC_ZERO_TIME);
    wake();
  }

 protected:
  ClockedModule(const sc_core::sc_module_name& name, const sc_core::sc_time& period);

  /// Ends a cycle. Returns whether the module has work in the next one.
  virtual bool tick(Cycle cycle) = 0;

  /// Drives the stream links, from the state and from what they bring in this cycle.
  virtual void settle() {}

 private:
  SC_HAS_PROCESS(ClockedModule);

  void on_edge();
  void on_unsettled() { settle(); }
  void rouse();

  sc_core::sc_event unsettled_;
  sc_core::sc_process_handle process_;
  GatingModule* gate_;
  std::uint64_t period_;
  bool asleep_ = false;
};

}  // namespace weft
