#include <weft/base/error.hpp>
#include <weft/testbenches/pin_model.hpp>
#include <weft/testbenches/rtl_pins.hpp>

#include "emit/rtl_parameters.hpp"
#include "fabric/switch_fabric.hpp"
#include "hardware/broadcast_gate.hpp"
#include "hardware/exchange_switch.hpp"
#include "sim/circuit/circuit_links.hpp"

namespace weft {

using namespace detail;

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
  explicit SwitchPins(const Fabric& fabric)
      : mode_(SwitchMode::of(fabric)),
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
    const Pins pins = flits_in_[port];
    Flit& flit = flits_[port];
    pins.get(flit.data, data_bits_);
    flit.tag = (pins + data_bits_).get(tag_bits_) << 1 | (tag_bit_ + port).get();
    flit.via = (pins + data_bits_ + tag_bits_).get(tag_bits_);
    flit.mask = broadcast_ ? (mask_bit_ + port).get() : 0;
    flit.packet = (mark_ + port).get();
    flit.last = (pins + (bits_ - 1)).get() != 0;
    return &flit;
  }

  void write(Pins pins, const Flit& flit) const {
    pins.set(flit.data, data_bits_);
    (pins + data_bits_).set(flit.tag >> 1, tag_bits_);
    (pins + data_bits_ + tag_bits_).set(flit.via, tag_bits_);
    (pins + (bits_ - 1)).set(flit.last ? 1 : 0);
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
  Pins state_in_ = add("state_i", 2);
  Pins valid_in_ = add("valid_i", 2);
  Pins ready_out_ = add("ready_o", 2);
  Pins tag_bit_ = add("tag_bit_i", 2);
  Pins mask_bit_ = add("mask_bit_i", 2);
  Pins mark_ = add("mark_i", 2);
  std::array<Pins, 2> flits_in_{add("upper_flit_i", bits_), add("lower_flit_i", bits_)};
  Pins valid_out_ = add("valid_o", 2);
  Pins ready_in_ = add("ready_i", 2);
  std::array<Pins, 2> flits_out_{add("upper_flit_o", bits_), add("lower_flit_o", bits_)};
  Pins state_out_ = add("state_o", 2);
  Pins drop_ = add("drop_o", 2);
  Pins marked_ = add("marked_o", 1);
};

class NetworkPins final : public PinModel {
 public:
  explicit NetworkPins(Fabric fabric)
      : fabric_(std::move(fabric)),
        network_(fabric_.staged()),
        streams_(add_ports()),
        drop_(*this, "drop_o"),
        control_(*this, "control_i"),
        inputs_(network_.ports()),
        gate_(network_.ports()) {
    for (std::uint32_t rank = 0; rank < network_.columns(); ++rank)
      feeders_.push_back(inverse(network_.links(rank)));
    reset();
  }

 private:
  StreamPins add_ports() {
    for (const RtlPort& port : network_ports(fabric_)) {
      if (port.in_top && width(port.name) == 0) add(port.name, port.width);
    }
    return {fabric_, *this};
  }

  void reset() override {
    gate_ = BroadcastGate(network_.ports());
    switches_.clear();
    for (std::size_t index = 0; index < network_.switches(); ++index) {
      switches_.emplace_back(SwitchMode::of(fabric_),
                             network_.stage_number(index / network_.switches_in_column()));
    }
  }

  ExchangeSwitch& switch_at(std::uint32_t column, std::uint32_t position) {
    return switches_[network_.switch_index(column, position)];
  }

  bool passes(std::uint32_t input) const {
    return inputs_[input].flit.mask == 0 || gate_.open_for() == input;
  }

  // The two directions of the link of this rank that leaves position `from`.
  const Flit* flit_on(std::uint32_t rank, std::uint32_t from) {
    if (rank > 0) return switch_at(rank - 1, from).output(from % 2);
    return inputs_[from].valid != 0 && passes(from) ? &inputs_[from].flit : nullptr;
  }
  bool ready_on(std::uint32_t rank, std::uint32_t from) {
    const std::uint32_t to = network_.links(rank)[from];
    return rank < network_.columns() ? switch_at(rank, to).takes(to % 2) : streams_.taken(to);
  }

  void settle_column(std::uint32_t column) {
    const Permutation& from = feeders_[column];
    for (std::uint32_t upper = 0; upper < network_.ports(); upper += 2) {
      switch_at(column, upper)
          .settle({flit_on(column, from[upper]), flit_on(column, from[upper + 1])},
                  {ready_on(column + 1, upper), ready_on(column + 1, upper + 1)});
    }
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
    for (std::uint32_t port = 0; port < network_.ports(); ++port)
      streams_.read_input(port, inputs_[port]);
    const std::uint32_t columns = network_.columns();
    for (std::uint32_t column = 0; column < columns; ++column) settle_column(column);
    for (std::uint32_t column = columns; column-- > 0;) {
      if (column + 1 < columns) settle_column(column);
      std::uint32_t drops = 0;
      for (std::uint32_t upper = 0; upper < network_.ports(); upper += 2)
        drops |= switch_at(column, upper).drops();
      (drop_ + column).set(drops != 0 ? 1 : 0);
    }
    for (std::uint32_t port = 0; port < network_.ports(); ++port) {
      inputs_[port].back = ready_on(0, port) && passes(port) ? 1 : 0;
      streams_.write_ready(port, inputs_[port].back != 0);
      streams_.write_output(network_.links(columns)[port], flit_on(columns, port));
    }
  }

  void tick_gate() {
    const auto is_broadcast_tail = [](const Flit* flit) {
      return flit != nullptr && flit->last && flit->mask != 0;
    };
    gate_.arbitrate([&](std::uint32_t port) {
      return inputs_[port].valid != 0 && inputs_[port].flit.mask != 0;
    });
    for (std::uint32_t port = 0; port < network_.ports(); ++port) {
      if (inputs_[port].moves() && is_broadcast_tail(&inputs_[port].flit))
        gate_.tail_entered(inputs_[port].flit.mask);
      if (is_broadcast_tail(flit_on(network_.columns(), port)) &&
          ready_on(network_.columns(), port))
        gate_.tail_left();
    }
  }

  // A switch takes its flits from the registers before it, so the last column goes first.
  void tick() override {
    if (fabric_.hardware().broadcast) tick_gate();
    for (std::size_t index = switches_.size(); index-- > 0;) switches_[index].tick();
  }

  Fabric fabric_;
  const StagedNetwork& network_;
  StreamPins streams_;
  Pins drop_;
  Pins control_;
  std::vector<Permutation> feeders_;
  std::vector<LinkState> inputs_;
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
  return std::make_unique<SwitchPins>(fabric);
}

std::unique_ptr<PinModel> make_network_pins(const Fabric& fabric) {
  require_switches(fabric);
  require_circuit_size(fabric);
  if (fabric.hardware().axi_stream)
    throw OptionError("axi-stream", "the pin-level model has plain streams; leave the option out");
  return std::make_unique<NetworkPins>(fabric);
}

}  // namespace weft
