#pragma once

#include <functional>
#include <memory>
#include <systemc>
#include <type_traits>
#include <vector>
#include <weft/testbenches/pins.hpp>

// SystemC modules with the ports that `verilator --sc` gives the RTL, by name and by type. Their
// template arguments are the RTL's parameters, and a constructor throws if the fabric has others.
namespace weft {

/// Verilator's type for a port of so many bits.
template <unsigned Bits>
using PinType = std::conditional_t<
    Bits == 1, bool,
    std::conditional_t<Bits <= 32, std::uint32_t,
                       std::conditional_t<Bits <= 64, std::uint64_t, sc_dt::sc_bv<Bits>>>>;

namespace detail {

class PinModel;

template <unsigned Bits>
PinType<Bits> read_pins(Pins pins) {
  if constexpr (Bits <= 64) {
    return static_cast<PinType<Bits>>(pins.get(Bits));
  } else {
    PinType<Bits> value;
    for (unsigned bit = 0; bit < Bits; bit += 32)
      value.set_word(bit / 32, (pins + bit).get(std::min(32U, Bits - bit)));
    return value;
  }
}

template <unsigned Bits>
void write_pins(Pins pins, const PinType<Bits>& value) {
  if constexpr (Bits <= 64) {
    pins.set(value, Bits);
  } else {
    for (unsigned bit = 0; bit < Bits; bit += 32)
      (pins + bit).set(value.get_word(bit / 32), std::min(32U, Bits - bit));
  }
}

/// Runs a PinModel whenever one of its inputs changes.
class PinModule : public sc_core::sc_module {
 public:
  /// A port that the fabric's RTL does not have needs no binding.
  template <typename Port, unsigned Bits>
  class Pin final : public Port {
   public:
    Pin(PinModule& owner, const char* port_name) : Port(port_name) {
      if (!owner.has(port_name, Bits)) {
        this->bind(*(unused_ = std::make_unique<sc_core::sc_signal<PinType<Bits>>>()));
        return;
      }
      const Pins pins = owner.pins_of(port_name);
      if constexpr (std::is_same_v<Port, sc_core::sc_in<PinType<Bits>>>) {
        owner.sensitive << *this;
        owner.inputs_.emplace_back([this, pins] { write_pins<Bits>(pins, this->read()); });
      } else {
        owner.outputs_.emplace_back([this, pins] { this->write(read_pins<Bits>(pins)); });
      }
    }

   private:
    std::unique_ptr<sc_core::sc_signal<PinType<Bits>>> unused_;
  };

  template <unsigned Bits>
  using In = Pin<sc_core::sc_in<PinType<Bits>>, Bits>;
  template <unsigned Bits>
  using Out = Pin<sc_core::sc_out<PinType<Bits>>, Bits>;

 protected:
  enum class Kind { exchange_switch, network, router };

  PinModule(const sc_core::sc_module_name& name, Kind kind, const Fabric& fabric, Node node = {});
  ~PinModule() override;

 private:
  SC_HAS_PROCESS(PinModule);

  /// Throws an InputError if the model has the port, with another width.
  bool has(const char* port, unsigned bits) const;
  Pins pins_of(const char* port);
  void evaluate();

  std::unique_ptr<PinModel> model_;
  std::vector<std::function<void()>> inputs_;
  std::vector<std::function<void()>> outputs_;
};

}  // namespace detail

/// A value for a port, from its bits, least significant first, as router_constants gives them.
template <unsigned Bits>
PinType<Bits> pin_value(const std::vector<bool>& bits) {
  std::array<std::uint8_t, detail::divide_up(Bits, 8)> bytes{};
  detail::Pins(bytes.data()).set_each(bits, std::min<std::size_t>(Bits, bits.size()));
  return detail::read_pins<Bits>(detail::Pins(bytes.data()));
}

/// One 2x2 exchange switch of the fabric, with the ports of weft_switch.
template <unsigned FlitWidth>
class PinSwitch final : public detail::PinModule {
 public:
  In<1> clk_i{*this, "clk_i"};
  In<1> rst_ni{*this, "rst_ni"};
  In<2> state_i{*this, "state_i"};
  In<2> valid_i{*this, "valid_i"};
  Out<2> ready_o{*this, "ready_o"};
  In<2> tag_bit_i{*this, "tag_bit_i"};
  In<2> mask_bit_i{*this, "mask_bit_i"};
  In<2> mark_i{*this, "mark_i"};
  In<FlitWidth> upper_flit_i{*this, "upper_flit_i"};
  In<FlitWidth> lower_flit_i{*this, "lower_flit_i"};
  Out<2> valid_o{*this, "valid_o"};
  In<2> ready_i{*this, "ready_i"};
  Out<FlitWidth> upper_flit_o{*this, "upper_flit_o"};
  Out<FlitWidth> lower_flit_o{*this, "lower_flit_o"};
  Out<2> state_o{*this, "state_o"};
  Out<2> drop_o{*this, "drop_o"};
  Out<1> marked_o{*this, "marked_o"};

  PinSwitch(const sc_core::sc_module_name& name, const Fabric& fabric)
      : PinModule(name, Kind::exchange_switch, fabric) {}
};

/// The top module of a multistage network. Which of `in_tag_i`, `in_mask_i`, `drop_o` and
/// `control_i` it has depends on the fabric's options.
template <unsigned Ports, unsigned Stages, unsigned DataWidth = 32, unsigned ControlWidth = 1>
class PinNetwork final : public detail::PinModule {
 public:
  In<1> clk_i{*this, "clk_i"};
  In<1> rst_ni{*this, "rst_ni"};
  In<Ports> in_valid_i{*this, "in_valid_i"};
  Out<Ports> in_ready_o{*this, "in_ready_o"};
  In<Ports> in_last_i{*this, "in_last_i"};
  In<Ports * Stages> in_tag_i{*this, "in_tag_i"};
  In<Ports * Stages> in_mask_i{*this, "in_mask_i"};
  In<Ports * DataWidth> in_data_i{*this, "in_data_i"};
  Out<Ports> out_valid_o{*this, "out_valid_o"};
  In<Ports> out_ready_i{*this, "out_ready_i"};
  Out<Ports> out_last_o{*this, "out_last_o"};
  Out<Ports * DataWidth> out_data_o{*this, "out_data_o"};
  Out<Stages> drop_o{*this, "drop_o"};
  In<ControlWidth> control_i{*this, "control_i"};

  PinNetwork(const sc_core::sc_module_name& name, const Fabric& fabric)
      : PinModule(name, Kind::network, fabric) {}
};

/// The router at one node of the fabric, with the ports of weft_router. Drive `address_i`,
/// `table_i` and `injected_i` from router_constants.
template <unsigned Ports, unsigned Vcs, unsigned FlitWidth, unsigned AddressWidth,
          unsigned TableWidth = 1>
class PinRouter final : public detail::PinModule {
 public:
  In<1> clk_i{*this, "clk_i"};
  In<1> rst_ni{*this, "rst_ni"};
  In<AddressWidth> address_i{*this, "address_i"};
  In<TableWidth> table_i{*this, "table_i"};
  In<Ports> injected_i{*this, "injected_i"};
  In<Ports * Vcs> in_valid_i{*this, "in_valid_i"};
  In<Ports * FlitWidth> in_flit_i{*this, "in_flit_i"};
  Out<Ports * Vcs> in_credit_o{*this, "in_credit_o"};
  Out<Ports * Vcs> out_valid_o{*this, "out_valid_o"};
  Out<Ports * FlitWidth> out_flit_o{*this, "out_flit_o"};
  In<Ports * Vcs> out_credit_i{*this, "out_credit_i"};

  PinRouter(const sc_core::sc_module_name& name, const Fabric& fabric, Node node)
      : PinModule(name, Kind::router, fabric, node) {}
};

}  // namespace weft
