#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>
#include <weft/fabric/fabric.hpp>
#include <weft/testbenches/pins.hpp>

#include "emit/rtl_ports.hpp"
#include "pins/harness_interface.hpp"

namespace weft::detail {

/// A model behind the ports of an RTL module, which behaves as the Verilated module does: `eval`
/// follows the inputs, and acts on a rising `clk_i`. Data outputs mean nothing unless valid.
class PinModel : public harness::Instance {
 public:
  void* port(const std::string& name) final;
  void eval() final;

  /// 0 if there is no such port.
  std::size_t width(const std::string& name) const;
  std::vector<std::string> port_names() const;

 protected:
  /// The ports include `clk_i` and `rst_ni`. Those that are not `in_top` are left out.
  explicit PinModel(const std::vector<RtlPort>& ports);

  Pins pins(const std::string& name) { return {*this, name}; }

  virtual void reset() = 0;
  /// Drives the outputs that follow from the state and the inputs.
  virtual void settle() = 0;
  /// A rising edge, after `settle`.
  virtual void tick() = 0;

 private:
  struct Storage {
    std::size_t bits;
    std::vector<std::uint64_t> words;
  };

  std::map<std::string, Storage> ports_;
  Pins clock_;
  Pins reset_n_;
  bool clock_high_ = false;
  bool fresh_ = false;  // no edge has come since a reset
};

/// weft_switch, with the fabric's parameters.
std::unique_ptr<PinModel> make_switch_pins(const Fabric& fabric);

/// The top module that is emitted for a fabric of exchange switches.
std::unique_ptr<PinModel> make_network_pins(const Fabric& fabric);

/// weft_router at a node. A clock edge throws an InputError unless the inputs that tell routers
/// apart hold router_constants(fabric, node).
std::unique_ptr<PinModel> make_router_pins(const Fabric& fabric, Node node);

}  // namespace weft::detail
