#include "systemc/modules/kernel.hpp"

#include <cstdlib>

// The SystemC library refers to sc_main, which a program with a main of its own does not have.
extern "C" [[gnu::weak]] int sc_main(int /*argc*/, char* /*argv*/[]) { return EXIT_FAILURE; }

namespace weft::detail {

Kernel::Kernel() : context_(std::make_unique<sc_core::sc_simcontext>()) {}

Kernel::~Kernel() {
  const Scope scope(*this);
  context_.reset();
}

}  // namespace weft::detail
