// One Verilated switch, instanced and wired from C++ as weft_staged_network wires it. Flits settle
// column by column from the inputs, and then `ready` from the outputs.
#include <fmt/core.h>

#include <weft/testbenches/rtl_circuit.hpp>
#include <weft/testbenches/rtl_pins.hpp>

#include "verilated/rtl_builds.hpp"

namespace weft::detail {
namespace {

enum Unit : std::size_t { kSwitch, kGate };

std::vector<VerilatorUnit> units_of(const Fabric& fabric) {
  std::vector<VerilatorUnit> units{
      {"weft_switch",
       switch_parameters(fabric),
       {"clk_i", "rst_ni", "state_i", "valid_i", "ready_o", "tag_bit_i", "mask_bit_i", "mark_i",
        "upper_flit_i", "lower_flit_i", "valid_o", "ready_i", "upper_flit_o", "lower_flit_o",
        "state_o", "drop_o", "marked_o"}}};
  if (fabric.hardware().broadcast) {
    units.push_back(
        {"weft_broadcast_gate",
         {{"Ports", std::to_string(fabric.terminals())}},
         {"clk_i", "rst_ni", "valid_i", "broadcast_i", "last_i", "ready_i", "busy_i", "pass_o"}});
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

class TiledSwitches final : public RtlCircuit {
 public:
  TiledSwitches(const Fabric& fabric, const RtlOptions& options)
      : RtlCircuit(options, units_of(fabric)),
        fabric_(fabric),
        network_(fabric_.staged()),
        layout_(fabric) {
    for (std::size_t index = 0; index < network_.switches(); ++index) {
      const std::uint32_t stage = network_.stage_number(index / network_.switches_in_column());
      const SwitchTile& tile = switches_.emplace_back(instantiate(
          kSwitch,
          fmt::format("stage_{}_switch_{}", stage, index % network_.switches_in_column())));
      tile.in[0].valid.set(0, 2);
      tile.control.set(0, 2);
    }
    if (fabric.hardware().broadcast) gate_.emplace(GateTile{instantiate(kGate, "gate")});
    for (std::uint32_t port = 0; gate_ && port < network_.ports(); ++port)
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
    for (std::uint32_t column = 0; column < network_.columns(); ++column) pass_forward(column);
    for (std::uint32_t from = 0; from < network_.ports(); ++from) {
      const LinkPins& pins = sender(network_.columns(), from);
      LinkState& output = snapshot.outputs[network_.links(network_.columns())[from]];
      pins.back.set(output.back);
      pins.read(output, layout_, 1);
    }
    for (std::uint32_t column = network_.columns(); column-- > 0;) pass_backward(column);
    sample_inputs(snapshot);
  }

  void probe(Snapshot& snapshot) override {
    for (std::size_t link = 0; link < snapshot.links.size(); ++link) {
      const std::uint32_t position = link % network_.ports();
      (link < network_.ports() ? receiver(0, position) : sender(link / network_.ports(), position))
          .read(snapshot.links[link], layout_, 1);
    }
    for (std::size_t index = 0; index < switches_.size(); ++index) {
      snapshot.switches[index] = {static_cast<SwitchState>(switches_[index].state.get(2)),
                                  static_cast<std::uint8_t>(switches_[index].drop.get(2))};
    }
  }

 private:
  // The two ends of the link of this rank that leaves position `from`.
  const LinkPins& sender(std::uint32_t rank, std::uint32_t from) const {
    return switches_[network_.switch_index(rank - 1, from)].out[from % 2];
  }
  const LinkPins& receiver(std::uint32_t rank, std::uint32_t from) const {
    const std::uint32_t to = network_.links(rank)[from];
    return switches_[network_.switch_index(rank, to)].in[to % 2];
  }
  std::span<const SwitchTile> column_of(std::uint32_t column) const {
    return {&switches_[network_.switch_index(column, 0)], network_.switches_in_column()};
  }
  std::uint64_t passes(std::uint32_t input) const {
    return gate_ ? (gate_->pass + input).get() : 1;
  }

  void drive_inputs(const Snapshot& snapshot) {
    for (std::uint32_t port = 0; gate_ && port < network_.ports(); ++port) {
      const LinkState& input = snapshot.inputs[port];
      (gate_->valid + port).set(input.valid);
      (gate_->broadcast + port).set(input.flit.mask != 0 ? 1 : 0);
      (gate_->last + port).set(input.flit.last ? 1 : 0);
    }
    if (gate_) gate_->instance.eval();
    for (std::uint32_t port = 0; port < network_.ports(); ++port) {
      receiver(0, port).valid.set(snapshot.inputs[port].valid & passes(port));
      layout_.write(receiver(0, port).flit, snapshot.inputs[port].flit);
    }
  }

  void pass_forward(std::uint32_t column) {
    for (std::uint32_t from = 0; column > 0 && from < network_.ports(); ++from) {
      const std::uint64_t valid = sender(column, from).valid.get();
      receiver(column, from).valid.set(valid);
      if (valid != 0)
        receiver(column, from).flit.copy_from(sender(column, from).flit, layout_.bits());
    }
    const std::uint32_t stage = network_.stage_number(column);
    for (const SwitchTile& tile : column_of(column)) {
      for (std::size_t port = 0; port < 2; ++port) {
        const Pins flit = tile.in[port].flit;
        (tile.tag_bit + port).copy_from(layout_.tag(flit) + stage);
        (tile.mask_bit + port).copy_from(layout_.mask(flit) + stage);
        (tile.mark + port).set(layout_.mask(flit).get(network_.columns()) != 0 ? 1 : 0);
      }
      tile.instance.eval();
    }
  }

  void pass_backward(std::uint32_t column) {
    for (const SwitchTile& tile : column_of(column)) tile.instance.eval();
    for (std::uint32_t from = 0; column > 0 && from < network_.ports(); ++from)
      sender(column, from).back.copy_from(receiver(column, from).back);
  }

  void sample_inputs(Snapshot& snapshot) {
    for (std::uint32_t port = 0; port < network_.ports(); ++port) {
      snapshot.inputs[port].back = static_cast<VcSet>(receiver(0, port).back.get() & passes(port));
      if (gate_) (gate_->ready + port).copy_from(receiver(0, port).back);
    }
    if (!gate_) return;
    gate_->busy.set(std::any_of(switches_.begin(), switches_.end(),
                                [](const SwitchTile& tile) { return tile.marked.get() != 0; })
                        ? 1
                        : 0);
    gate_->instance.eval();
  }

  Fabric fabric_;
  const StagedNetwork& network_;
  FlitLayout layout_;
  std::vector<SwitchTile> switches_;
  std::optional<GateTile> gate_;
};

}  // namespace

std::unique_ptr<RtlCircuit> make_tiled_switches(const Fabric& fabric, const RtlOptions& options) {
  return std::make_unique<TiledSwitches>(fabric, options);
}

}  // namespace weft::detail
