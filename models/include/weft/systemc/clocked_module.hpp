#pragma once

#include <memory>
#include <systemc>
#include <utility>
#include <vector>
#include <weft/base/ids.hpp>

namespace weft {

class ClockedModule;

namespace detail {

/// Two method processes that run those of a group of ClockedModules that have work. While none has,
/// the kernel runs neither. A process for each module would make every edge visit them all.
class ClockDomain {
 public:
  /// Make it in the constructor of the module that has the clock.
  ClockDomain(sc_core::sc_in<bool>& clock, const sc_core::sc_time& period);
  ClockDomain(const ClockDomain&) = delete;
  ClockDomain& operator=(const ClockDomain&) = delete;

 private:
  friend class weft::ClockedModule;

  void wake(ClockedModule& module) {
    if (awake_.empty()) on_edge_.enable();
    awake_.push_back(&module);
  }
  void unsettle(ClockedModule& module) {
    if (unsettled_.empty()) changed_.notify(sc_core::SC_ZERO_TIME);
    unsettled_.push_back(&module);
  }

  void tick();
  void settle();

  std::uint64_t period_;
  std::vector<ClockedModule*> awake_;
  std::vector<ClockedModule*> unsettled_;
  std::vector<ClockedModule*> running_;
  sc_core::sc_event changed_;
  sc_core::sc_process_handle on_edge_;
};

/// A module whose ClockedModules share its clock domain.
class DomainModule : public sc_core::sc_module {
 public:
  sc_core::sc_in<bool> clock{"clock"};

 protected:
  DomainModule(const sc_core::sc_module_name& name, const sc_core::sc_time& period)
      : sc_module(name), domain_(clock, period) {}

 private:
  friend class weft::ClockedModule;

  ClockDomain domain_;
};

}  // namespace detail

/// A base for modules that drive streams. It works at rising clock edges, and is not run while it
/// is idle. Bind `clock`, and override `tick` and `settle`.
class ClockedModule : public sc_core::sc_module {
 public:
  sc_core::sc_in<bool> clock{"clock"};

  /// Asks for a `tick` at the next edge.
  void wake() {
    if (awake_) return;
    awake_ = true;
    domain_->wake(*this);
  }

  /// Asks for a `settle` in the next delta cycle, and for a `tick`.
  void unsettle() {
    if (!std::exchange(unsettled_, true)) domain_->unsettle(*this);
    wake();
  }

 protected:
  /// `period` is that of the clock, from which cycles are counted.
  ClockedModule(const sc_core::sc_module_name& name, const sc_core::sc_time& period);

  /// Ends a cycle. Returns whether the module has work in the next one.
  virtual bool tick(Cycle cycle) = 0;

  /// Drives the stream links, from the state and from what they bring in this cycle.
  virtual void settle() {}

 private:
  friend class detail::ClockDomain;

  std::unique_ptr<detail::ClockDomain> own_domain_;
  detail::ClockDomain* domain_;
  bool awake_ = true;
  bool unsettled_ = true;
};

}  // namespace weft
