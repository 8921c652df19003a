// Compiled in place of the SystemC model where SystemC is missing.
#include <weft/base/error.hpp>
#include <weft/systemc/systemc_circuit.hpp>

namespace weft {

std::unique_ptr<Circuit> make_systemc_circuit(const SafeFabric& /*fabric*/) {
  throw InputError(
      "this needs the SystemC model, and weft was built without SystemC; install libsystemc-dev, "
      "and build weft again");
}

}  // namespace weft
