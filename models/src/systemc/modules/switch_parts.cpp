#include <deque>

#include "sim/circuit/staged_links.hpp"
#include "systemc/modules/fabric_parts.hpp"
#include "systemc/modules/gate_module.hpp"
#include "systemc/modules/switch_module.hpp"

namespace weft::detail {
namespace {

class SwitchParts final : public FabricParts {
 public:
  SwitchParts(const SwitchFabric& fabric, DomainModule& parent, const sc_core::sc_time& period)
      : wiring_(fabric) {
    for (std::uint32_t index = 0; index < wiring_.switches(); ++index) {
      switches_
          .emplace_back(wiring_.instance_name(index).c_str(), SwitchMode::of(fabric),
                        wiring_.stage(index), period, FlitExtent(fabric.hardware()))
          .clock(parent.clock);
    }
    outputs.resize(wiring_.terminals());
    for (const auto& [from, to] : wiring_.links()) {
      if (from.is_terminal) {
        inputs.push_back(&receiver(to));
      } else if (to.is_terminal) {
        outputs[to.index] = &sender(from);
      } else {
        sender(from).socket.bind(receiver(to).socket);
      }
    }
    if (!fabric.hardware().broadcast) return;
    gate_ = std::make_unique<GateModule>(
        "gate", std::vector<const StreamOut*>(outputs.begin(), outputs.end()), period);
    gate_->clock(parent.clock);
    for (std::uint32_t port = 0; port < wiring_.terminals(); ++port) {
      gate_->out[port].socket.bind(inputs[port]->socket);
      inputs[port] = &gate_->in[port];
    }
  }

  void set_switches(const Settings& settings) override {
    for (std::size_t index = 0; index < switches_.size(); ++index)
      switches_[index].set_state(settings.at(index));
  }

  void probe(Cycle /*cycle*/, Snapshot& snapshot) override {
    for (std::size_t link = 0; link < snapshot.links.size(); ++link) {
      const auto& [from, to] = wiring_.links()[link];
      snapshot.links[link] = from.is_terminal ? receiver(to).state() : sender(from).state();
    }
    for (std::size_t index = 0; index < switches_.size(); ++index)
      snapshot.switches[index] = switches_[index].probe();
  }

 private:
  StreamOut& sender(StagedLinks::End end) { return switches_[end.index].out[end.port]; }
  StreamIn& receiver(StagedLinks::End end) { return switches_[end.index].in[end.port]; }

  StagedLinks wiring_;
  std::deque<SwitchModule> switches_;
  std::unique_ptr<GateModule> gate_;
};

}  // namespace

std::unique_ptr<FabricParts> make_switch_parts(const SwitchFabric& fabric, DomainModule& parent,
                                               const sc_core::sc_time& period) {
  return std::make_unique<SwitchParts>(fabric, parent, period);
}

}  // namespace weft::detail
