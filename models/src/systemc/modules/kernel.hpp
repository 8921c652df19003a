#pragma once

#include <memory>
#include <systemc>
#include <utility>

namespace weft::detail {

/// A SystemC kernel of its own. The standard elaborates once a process, but Accellera's kernel
/// keeps everything in a context that can be swapped. Destroy a kernel's modules first, in a Scope.
class Kernel {
 public:
  /// While one lives, SystemC's functions mean this kernel.
  class Scope {
   public:
    explicit Scope(const Kernel& kernel)
        : outer_(std::exchange(sc_core::sc_curr_simcontext, kernel.context_.get())) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { sc_core::sc_curr_simcontext = outer_; }

   private:
    sc_core::sc_simcontext* outer_;
  };

  Kernel();
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  ~Kernel();

 private:
  std::unique_ptr<sc_core::sc_simcontext> context_;
};

}  // namespace weft::detail
