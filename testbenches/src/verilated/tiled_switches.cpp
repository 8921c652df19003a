// One Verilated switch, instanced and wired from C++ as weft_staged_network wires it. Flits settle
// column by column from the inputs, and then `ready` from the outputs.
#include "base/text.hpp"
#include "pins/rtl_pins.hpp"
#include "sim/circuit/staged_links.hpp"
#include "verilated/rtl_builds.hpp"

namespace weft::detail {
namespace {

enum Unit : std::size_t { kSwitch, kGate };

std::vector<VerilatorUnit> units_of(const SwitchFabric& fabric) {
  std::vector<VerilatorUnit> units{
      {"weft_switch", switch_parameters(fabric), names_of(switch_ports(flit_bits(fabric)))}};
  if (fabric.hardware().broadcast) {
    units.push_back({"weft_broadcast_gate",
                     {{"Ports", std::uint64_t{fabric.terminals()}}},
                     names_of(gate_ports(fabric.terminals()))});
  }
  return units;
}

struct SwitchTile {
  explicit SwitchTile(harness::Instance& tile)
      : instance(tile),
        in{{{{tile, "valid_i"}, {tile, "upper_flit_i"}, {tile, "ready_o"}},
            {Pins(tile, "valid_i") + 1, {tile, "lower_flit_i"}, Pins(tile, "ready_o") + 1}}},
        out{{{{tile, "valid_o"}, {tile, "upper_flit_o"}, {tile, "ready_i"}},
             {Pins(tile, "valid_o") + 1, {tile, "lower_flit_o"}, Pins(tile, "ready_i") + 1}}} {}

  harness::Instance& instance;
  std::array<LinkPins, 2> in;
  std::array<LinkPins, 2> out;
  Pins control{instance, "state_i"};
  Pins tag_bit{instance, "tag_bit_i"};
  Pins mask_bit{instance, "mask_bit_i"};
  Pins mark{instance, "mark_i"};
  Pins state{instance, "state_o"};
  Pins drop{instance, "drop_o"};
  Pins marked{instance, "marked_o"};
};

struct GateTile {
  harness::Instance& instance;
  Pins valid{instance, "valid_i"};
  Pins broadcast{instance, "broadcast_i"};
  Pins last{instance, "last_i"};
  Pins ready{instance, "ready_i"};
  Pins busy{instance, "busy_i"};
  Pins pass{instance, "pass_o"};
};

class TiledSwitches final : public VerilatedCircuit {
 public:
  TiledSwitches(const SwitchFabric& fabric, const RtlOptions& options)
      : VerilatedCircuit(options, units_of(fabric)),
        wiring_(fabric),
        layout_(fabric),
        mask_bits_(fabric.tag_bits(true)) {
    for (std::uint32_t index = 0; index < wiring_.switches(); ++index) {
      const SwitchTile& tile =
          switches_.emplace_back(instantiate(kSwitch, wiring_.instance_name(index)));
      tile.in[0].valid.set(0, 2);
      tile.control.set(0, 2);
    }
    if (fabric.hardware().broadcast) gate_.emplace(GateTile{instantiate(kGate, "gate")});
    for (std::uint32_t port = 0; gate_ && port < wiring_.terminals(); ++port)
      (gate_->valid + port).set(0);
    reset();
  }

  void set_switches(const Settings& settings) override {
    for (std::size_t index = 0; index < switches_.size(); ++index)
      switches_[index].control.set(raw(settings[index]), 2);
  }

  void settle(Snapshot& snapshot) override {
    begin_cycle();
    drive_inputs(snapshot);
    for (std::uint32_t index = 0; index < wiring_.switches(); ++index) pass_forward(index);
    for (std::uint32_t port = 0; port < wiring_.terminals(); ++port) {
      const LinkPins& pins = sender(wiring_.to_output(port));
      pins.back.set(snapshot.outputs[port].back);
      pins.read(snapshot.outputs[port], layout_, 1);
    }
    for (std::uint32_t index = wiring_.switches(); index-- > 0;) pass_backward(index);
    sample_inputs(snapshot);
  }

  void probe(Snapshot& snapshot) override {
    for (std::size_t number = 0; number < snapshot.links.size(); ++number) {
      const StagedLinks::Link& link = wiring_.links()[number];
      (link.sender.is_terminal ? receiver(link) : sender(link))
          .read(snapshot.links[number], layout_, 1);
    }
    for (std::size_t index = 0; index < switches_.size(); ++index) {
      snapshot.switches[index] = {static_cast<SwitchState>(switches_[index].state.get(2)),
                                  static_cast<std::uint8_t>(switches_[index].drop.get(2))};
    }
  }

 private:
  const LinkPins& sender(const StagedLinks::Link& link) const {
    return switches_[link.sender.index].out[link.sender.port];
  }
  const LinkPins& receiver(const StagedLinks::Link& link) const {
    return switches_[link.receiver.index].in[link.receiver.port];
  }
  const LinkPins& entrance(std::uint32_t input) const { return receiver(wiring_.links()[input]); }
  std::uint64_t passes(std::uint32_t input) const {
    return gate_ ? (gate_->pass + input).get() : 1;
  }

  void drive_inputs(const Snapshot& snapshot) {
    for (std::uint32_t port = 0; gate_ && port < wiring_.terminals(); ++port) {
      const LinkState& input = snapshot.inputs[port];
      (gate_->valid + port).set(input.valid);
      (gate_->broadcast + port).set(input.flit.mask != 0 ? 1 : 0);
      (gate_->last + port).set(input.flit.last ? 1 : 0);
    }
    if (gate_) gate_->instance.eval();
    for (std::uint32_t port = 0; port < wiring_.terminals(); ++port) {
      entrance(port).valid.set(snapshot.inputs[port].valid & passes(port));
      layout_.write(entrance(port).flit, snapshot.inputs[port].flit);
    }
  }

  void pass_forward(std::uint32_t index) {
    const SwitchTile& tile = switches_[index];
    const std::uint32_t stage = wiring_.stage(index);
    for (std::uint32_t port = 0; port < 2; ++port) {
      const Pins flit = tile.in[port].flit;
      if (const StagedLinks::Link& link = wiring_.into(index, port); !link.sender.is_terminal) {
        const std::uint64_t valid = sender(link).valid.get();
        tile.in[port].valid.set(valid);
        if (valid != 0) flit.copy_from(sender(link).flit, layout_.bits());
      }
      (tile.tag_bit + port).copy_from(layout_.tag(flit) + stage);
      (tile.mask_bit + port).copy_from(layout_.mask(flit) + stage);
      (tile.mark + port).set(layout_.mask(flit).get(mask_bits_) != 0 ? 1 : 0);
    }
    tile.instance.eval();
  }

  void pass_backward(std::uint32_t index) {
    switches_[index].instance.eval();
    for (std::uint32_t port = 0; port < 2; ++port) {
      const StagedLinks::Link& link = wiring_.into(index, port);
      if (!link.sender.is_terminal) sender(link).back.copy_from(receiver(link).back);
    }
  }

  void sample_inputs(Snapshot& snapshot) {
    for (std::uint32_t port = 0; port < wiring_.terminals(); ++port) {
      snapshot.inputs[port].back = static_cast<VcSet>(entrance(port).back.get() & passes(port));
      if (gate_) (gate_->ready + port).copy_from(entrance(port).back);
    }
    if (!gate_) return;
    gate_->busy.set(std::any_of(switches_.begin(), switches_.end(),
                                [](const SwitchTile& tile) { return tile.marked.get() != 0; })
                        ? 1
                        : 0);
    gate_->instance.eval();
  }

  StagedLinks wiring_;
  FlitLayout layout_;
  std::uint32_t mask_bits_;
  std::vector<SwitchTile> switches_;
  std::optional<GateTile> gate_;
};

}  // namespace

std::unique_ptr<RtlCircuit> make_tiled_switches(const SwitchFabric& fabric,
                                                const RtlOptions& options) {
  return std::make_unique<TiledSwitches>(fabric, options);
}

}  // namespace weft::detail
