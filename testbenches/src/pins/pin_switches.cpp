#include <weft/base/error.hpp>

#include "fabric/switch_fabric.hpp"
#include "hardware/exchange_switch.hpp"
#include "pins/pin_model.hpp"
#include "pins/rtl_pins.hpp"
#include "sim/circuit/circuit_links.hpp"
#include "sim/circuit/gated_streams.hpp"
#include "sim/circuit/staged_links.hpp"

namespace weft::detail {

namespace {

void require_switches(const Fabric& fabric) {
  if (fabric.has_routers()) {
    throw InputError("{} is made of routers, and has no exchange switch; use a multistage network",
                     fabric.topology().name);
  }
}

// Setting a switch starts it afresh, which a control word that stays the same must not do.
void follow(ExchangeSwitch& element, SwitchState state) {
  if (element.state() != state) element.set_state(state);
}

class SwitchPins final : public PinModel {
 public:
  explicit SwitchPins(const SwitchFabric& fabric)
      : PinModel(switch_ports(flit_bits(fabric))),
        mode_(SwitchMode::of(fabric)),
        broadcast_(fabric.hardware().broadcast),
        bits_(flit_bits(fabric)),
        data_bits_(fabric.hardware().width),
        tag_bits_(fabric.tag_bits(true)) {}

 private:
  void reset() override { switch_ = {mode_, 0}; }

  // The switch reads bit 0 of a tag and of a mask, which come on pins of their own. The tag and the
  // mask inside the flit are only carried, in the bits above and in `via`.
  const Flit* read(std::size_t port) {
    if ((valid_in_ + port).get() == 0) return nullptr;
    const Pins wires = flits_in_[port];
    Flit& flit = flits_[port];
    wires.get(flit.data, data_bits_);
    flit.tag = (wires + data_bits_).get(tag_bits_) << 1 | (tag_bit_ + port).get();
    flit.via = (wires + data_bits_ + tag_bits_).get(tag_bits_);
    flit.mask = broadcast_ ? (mask_bit_ + port).get() : 0;
    flit.packet = (mark_ + port).get();
    flit.last = (wires + (bits_ - 1)).get() != 0;
    return &flit;
  }

  void write(Pins wires, const Flit& flit) const {
    wires.set(flit.data, data_bits_);
    (wires + data_bits_).set(flit.tag >> 1, tag_bits_);
    (wires + data_bits_ + tag_bits_).set(flit.via, tag_bits_);
    (wires + (bits_ - 1)).set(flit.last ? 1 : 0);
  }

  void settle() override {
    if (!mode_.self_routing) follow(switch_, static_cast<SwitchState>(state_in_.get(2)));
    switch_.settle({read(0), read(1)}, {ready_in_.get() != 0, (ready_in_ + 1).get() != 0});
    bool marked = false;
    for (std::size_t port = 0; port < 2; ++port) {
      const Flit* const flit = switch_.output(port);
      (valid_out_ + port).set(flit != nullptr ? 1 : 0);
      if (flit != nullptr) write(flits_out_[port], *flit);
      (ready_out_ + port).set(switch_.takes(port) ? 1 : 0);
      const RingQueue<Flit>& held = switch_.stage_register(port);
      for (std::size_t index = 0; index < held.size(); ++index) marked |= held[index].packet != 0;
    }
    state_out_.set(raw(switch_.state()), 2);
    drop_.set(switch_.drops(), 2);
    marked_.set(marked ? 1 : 0);
  }

  void tick() override { switch_.tick(); }

  SwitchMode mode_;
  bool broadcast_;
  std::uint32_t bits_;
  std::uint32_t data_bits_;
  std::uint32_t tag_bits_;
  ExchangeSwitch switch_{mode_, 0};
  std::array<Flit, 2> flits_;
  Pins state_in_ = pins("state_i");
  Pins valid_in_ = pins("valid_i");
  Pins ready_out_ = pins("ready_o");
  Pins tag_bit_ = pins("tag_bit_i");
  Pins mask_bit_ = pins("mask_bit_i");
  Pins mark_ = pins("mark_i");
  std::array<Pins, 2> flits_in_{pins("upper_flit_i"), pins("lower_flit_i")};
  Pins valid_out_ = pins("valid_o");
  Pins ready_in_ = pins("ready_i");
  std::array<Pins, 2> flits_out_{pins("upper_flit_o"), pins("lower_flit_o")};
  Pins state_out_ = pins("state_o");
  Pins drop_ = pins("drop_o");
  Pins marked_ = pins("marked_o");
};

class NetworkPins final : public PinModel {
 public:
  explicit NetworkPins(const SwitchFabric& fabric)
      : PinModel(network_ports(fabric)),
        fabric_(fabric),
        wiring_(fabric),
        streams_(fabric, *this),
        inputs_(fabric.terminals()),
        outputs_(fabric.terminals()),
        gate_(fabric.terminals()) {
    reset();
  }

 private:
  void reset() override {
    gate_ = BroadcastGate(wiring_.terminals());
    switches_.clear();
    for (std::uint32_t index = 0; index < wiring_.switches(); ++index)
      switches_.emplace_back(SwitchMode::of(fabric_), wiring_.stage(index));
  }

  // The two directions of a link.
  const Flit* flit_on(const StagedLinks::Link& link) const {
    const auto [is_input, index, port] = link.sender;
    if (!is_input) return switches_[index].output(port);
    return gate_passes(gate_, index, inputs_[index]) ? &inputs_[index].flit : nullptr;
  }
  bool ready_on(const StagedLinks::Link& link) const {
    const auto [is_output, index, port] = link.receiver;
    return is_output ? streams_.taken(index) : switches_[index].takes(port);
  }

  void settle_switch(std::uint32_t index) {
    switches_[index].settle(
        {flit_on(wiring_.into(index, 0)), flit_on(wiring_.into(index, 1))},
        {ready_on(wiring_.out_of(index, 0)), ready_on(wiring_.out_of(index, 1))});
  }

  void follow_control() {
    const Settings settings =
        fabric_.control_map().expand(control_.get_each(fabric_.control_map().word_bits()));
    for (std::size_t index = 0; index < switches_.size(); ++index)
      follow(switches_[index], settings[index]);
  }

  // Flits settle from the inputs, and then `ready` from the outputs.
  void settle() override {
    if (!fabric_.self_routing()) follow_control();
    for (std::uint32_t port = 0; port < wiring_.terminals(); ++port)
      streams_.read_input(port, inputs_[port]);
    for (std::uint32_t index = 0; index < wiring_.switches(); ++index) settle_switch(index);
    drop_.set(0, fabric_.staged().columns());
    for (std::uint32_t index = wiring_.switches(); index-- > 0;) {
      settle_switch(index);
      if (switches_[index].drops() != 0) (drop_ + wiring_.column(index)).set(1);
    }
    for (std::uint32_t port = 0; port < wiring_.terminals(); ++port) {
      const bool is_held = inputs_[port].valid != 0 && !gate_passes(gate_, port, inputs_[port]);
      inputs_[port].back = !is_held && ready_on(wiring_.links()[port]) ? 1 : 0;
      streams_.write_ready(port, inputs_[port].back != 0);
      streams_.write_output(port, flit_on(wiring_.to_output(port)));
    }
  }

  void note_outputs() {
    for (std::uint32_t port = 0; port < wiring_.terminals(); ++port) {
      const Flit* const flit = flit_on(wiring_.to_output(port));
      outputs_[port].valid = flit != nullptr ? 1 : 0;
      outputs_[port].back = streams_.taken(port) ? 1 : 0;
      if (flit != nullptr) outputs_[port].flit = *flit;
    }
  }

  // A switch takes its flits from the registers before it, so the last column goes first.
  void tick() override {
    if (fabric_.hardware().broadcast) {
      note_outputs();
      tick_gate(
          gate_, wiring_.terminals(), [&](std::uint32_t port) -> auto& { return inputs_[port]; },
          [&](std::uint32_t port) -> auto& { return outputs_[port]; });
    }
    for (std::size_t index = switches_.size(); index-- > 0;) switches_[index].tick();
  }

  SwitchFabric fabric_;
  StagedLinks wiring_;
  StreamPins streams_;
  Pins drop_ = pins("drop_o");
  Pins control_ = pins("control_i");
  std::vector<LinkState> inputs_;
  std::vector<LinkState> outputs_;  // only for the gate
  std::vector<ExchangeSwitch> switches_;
  BroadcastGate gate_;
};

}  // namespace

std::unique_ptr<PinModel> make_switch_pins(const Fabric& fabric) {
  require_switches(fabric);
  // Flit::via has this many bits.
  constexpr std::uint32_t kMaxStages = 32;
  if (fabric.tag_bits(true) > kMaxStages) {
    throw InputError(
        "{}: a switch at its pins carries tags of up to {} bits; use a smaller network",
        fabric.topology().name, kMaxStages);
  }
  return std::make_unique<SwitchPins>(SwitchFabric(fabric));
}

std::unique_ptr<PinModel> make_network_pins(const Fabric& fabric) {
  require_switches(fabric);
  require_circuit_size(fabric);
  if (fabric.hardware().axi_stream)
    throw OptionError("axi-stream", "the pin-level model has plain streams; leave the option out");
  return std::make_unique<NetworkPins>(SwitchFabric(fabric));
}

}  // namespace weft::detail
