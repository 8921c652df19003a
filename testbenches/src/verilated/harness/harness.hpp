#pragma once

// Compiled into each library of Verilated modules, with VM_TRACE set for those that dump waves.
// All that is the same for every design is in runtime_library.hpp, which is compiled only once.
#include <verilated.h>
#include <verilated_vcd_c.h>

#include <initializer_list>

#include "harness_interface.hpp"

namespace weft::detail::harness {

class TracedInstance : public Instance {
 public:
  virtual void add_to(VerilatedVcdC& dump) = 0;
};

template <typename Model>
class ModelInstance final : public TracedInstance {
 public:
  using FindPort = void* (*)(Model&, const char*);

  ModelInstance(VerilatedContext& context, const char* name, FindPort find_port)
      : model_(&context, name), find_port_(find_port) {}

  void* port(const std::string& name) override { return find_port_(model_, name.c_str()); }
  void eval() override { model_.eval(); }

  void add_to([[maybe_unused]] VerilatedVcdC& dump) override {
#if VM_TRACE
    constexpr int kAllLevels = 99;
    model_.trace(&dump, kAllLevels);
#endif
  }

 private:
  Model model_;
  FindPort find_port_;
};

/// The caller owns the instance.
using MakeInstance = TracedInstance* (*)(VerilatedContext&, const char*);

/// Defined in runtime_library.hpp. `start` and `seed` are those of harness::Open.
Library* make_library(std::initializer_list<MakeInstance> units, bool traced, int start, int seed);

}  // namespace weft::detail::harness
