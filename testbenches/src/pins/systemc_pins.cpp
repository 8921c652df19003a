#include <weft/base/error.hpp>
#include <weft/testbenches/systemc_pins.hpp>

namespace weft {

PinModule::PinModule(const sc_core::sc_module_name& name, std::unique_ptr<PinModel> model)
    : sc_module(name), model_(std::move(model)) {
  SC_METHOD(evaluate);
}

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

}  // namespace weft
