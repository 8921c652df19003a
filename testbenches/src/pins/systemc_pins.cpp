#include <weft/base/error.hpp>
#include <weft/testbenches/systemc_pins.hpp>

#include "pins/pin_model.hpp"

namespace weft::detail {

PinModule::PinModule(const sc_core::sc_module_name& name, Kind kind, const Fabric& fabric,
                     Node node)
    : sc_module(name),
      model_(kind == Kind::router    ? make_router_pins(fabric, node)
             : kind == Kind::network ? make_network_pins(fabric)
                                     : make_switch_pins(fabric)) {
  SC_METHOD(evaluate);
}

PinModule::~PinModule() = default;

Pins PinModule::pins_of(const char* port) { return {*model_, port}; }

bool PinModule::has(const char* port, unsigned bits) const {
  const std::size_t width = model_->width(port);
  if (width != 0 && width != bits) {
    throw InputError("{}: {} has {} bits in this fabric, and not {}; change the template arguments",
                     name(), port, width, bits);
  }
  return width != 0;
}

void PinModule::evaluate() {
  for (const auto& read : inputs_) read();
  model_->eval();
  for (const auto& write : outputs_) write();
}

}  // namespace weft::detail
