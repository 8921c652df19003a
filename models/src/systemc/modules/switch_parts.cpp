#include <fmt/core.h>

#include <deque>

#include "systemc/modules/fabric_parts.hpp"
#include "systemc/modules/gate_module.hpp"
#include "systemc/modules/switch_module.hpp"

namespace weft::detail {
namespace {

class SwitchParts final : public FabricParts {
 public:
  SwitchParts(SwitchFabric fabric, DomainModule& parent, const sc_core::sc_time& period)
      : fabric_(std::move(fabric)) {
    const StagedNetwork& network = fabric_.staged();
    for (std::size_t index = 0; index < network.switches(); ++index) {
      const std::uint32_t stage = network.stage_number(index / network.switches_in_column());
      const std::string name =
          fmt::format("stage_{}_switch_{}", stage, index % network.switches_in_column());
      switches_
          .emplace_back(name.c_str(), SwitchMode::of(fabric_), stage, period,
                        FlitExtent(fabric_.hardware()))
          .clock(parent.clock);
    }
    outputs.resize(network.ports());
    for (std::uint32_t rank = 0; rank <= network.columns(); ++rank) {
      for (std::uint32_t from = 0; from < network.ports(); ++from) {
        const std::uint32_t to = network.links(rank)[from];
        if (rank == 0) {
          inputs.push_back(&switch_at(rank, to).in[to % 2]);
        } else if (rank == network.columns()) {
          outputs[to] = &switch_at(rank - 1, from).out[from % 2];
        } else {
          switch_at(rank - 1, from)
              .out[from % 2]
              .socket.bind(switch_at(rank, to).in[to % 2].socket);
        }
      }
    }
    if (!fabric_.hardware().broadcast) return;
    gate_ = std::make_unique<GateModule>(
        "gate", std::vector<const StreamOut*>(outputs.begin(), outputs.end()), period);
    gate_->clock(parent.clock);
    for (std::uint32_t port = 0; port < network.ports(); ++port) {
      gate_->out[port].socket.bind(inputs[port]->socket);
      inputs[port] = &gate_->in[port];
    }
  }

  void set_switches(const Settings& settings) override {
    for (std::size_t index = 0; index < switches_.size(); ++index)
      switches_[index].set_state(settings.at(index));
  }

  void probe(Cycle /*cycle*/, Snapshot& snapshot) override {
    const StagedNetwork& network = fabric_.staged();
    for (std::uint32_t from = 0; from < network.ports(); ++from) {
      const std::uint32_t to = network.links(0)[from];
      snapshot.links[from] = switch_at(0, to).in[to % 2].state();
    }
    for (std::size_t index = 0; index < switches_.size(); ++index) {
      snapshot.switches[index] = switches_[index].probe();
      for (std::size_t port = 0; port < 2; ++port)
        snapshot.links[network.ports() + 2 * index + port] = switches_[index].out[port].state();
    }
  }

 private:
  SwitchModule& switch_at(std::uint32_t column, std::uint32_t position) {
    return switches_[fabric_.staged().switch_index(column, position)];
  }

  SwitchFabric fabric_;
  std::deque<SwitchModule> switches_;
  std::unique_ptr<GateModule> gate_;
};

}  // namespace

std::unique_ptr<FabricParts> make_switch_parts(const SwitchFabric& fabric, DomainModule& parent,
                                               const sc_core::sc_time& period) {
  return std::make_unique<SwitchParts>(fabric, parent, period);
}

}  // namespace weft::detail
