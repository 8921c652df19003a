#include <fmt/core.h>

#include <weft/analysis/deadlock.hpp>
#include <weft/base/error.hpp>
#include <weft/systemc/fabric_module.hpp>

namespace weft {

FabricModule::FabricModule(const sc_core::sc_module_name& name, Fabric fabric,
                           const sc_core::sc_time& period, const RouterMaker& make_router)
    : DomainModule(name, period), fabric_(std::move(fabric)) {
  require_circuit_size(fabric_);
  require_safe(fabric_);
  if (make_router && !fabric_.has_routers())
    throw OptionError("element", "exchange switches have no routers to replace; use 'router'");
  fabric_.has_routers() ? build_routers(period, make_router) : build_switches(period);
}

void FabricModule::build_routers(const sc_core::sc_time& period, const RouterMaker& make_router) {
  const Wiring& wiring = fabric_.wiring();
  for (std::uint32_t node = 0; node < wiring.routers(); ++node) {
    const std::string name = fmt::format("router_{}", node);
    auto router = make_router ? make_router(name.c_str(), fabric_, Node{node}, period) : nullptr;
    if (!router) router = std::make_unique<RouterModule>(name.c_str(), fabric_, Node{node}, period);
    routers_.emplace_back(std::move(router))->clock(clock);
  }
  for (std::uint32_t node = 0; node < wiring.terminals(); ++node) {
    TerminalModule& terminal =
        terminals_.emplace_back(fmt::format("terminal_{}", node).c_str(), fabric_, period);
    terminal.clock(clock);
    inputs_.push_back(&terminal.in);
    outputs_.push_back(&terminal.out);
  }
  for (std::uint32_t from = 0; from < wiring.endpoints(); ++from) {
    if (wiring.downstream(from) != Wiring::kNone)
      sender(from).socket.bind(receiver(wiring.downstream(from)).socket);
  }
}

void FabricModule::build_switches(const sc_core::sc_time& period) {
  const StagedNetwork& network = fabric_.staged();
  for (std::size_t index = 0; index < network.switches(); ++index) {
    const std::uint32_t stage = network.stage_number(index / network.switches_in_column());
    const std::string name =
        fmt::format("stage_{}_switch_{}", stage, index % network.switches_in_column());
    switches_
        .emplace_back(name.c_str(), SwitchMode::of(fabric_), stage, period,
                      FlitExtent(fabric_.hardware()))
        .clock(clock);
  }
  outputs_.resize(network.ports());
  for (std::uint32_t rank = 0; rank <= network.columns(); ++rank) {
    for (std::uint32_t from = 0; from < network.ports(); ++from) {
      const std::uint32_t to = network.links(rank)[from];
      if (rank == 0) {
        inputs_.push_back(&switch_at(rank, to).in[to % 2]);
      } else if (rank == network.columns()) {
        outputs_[to] = &switch_at(rank - 1, from).out[from % 2];
      } else {
        switch_at(rank - 1, from).out[from % 2].socket.bind(switch_at(rank, to).in[to % 2].socket);
      }
    }
  }
  if (!fabric_.hardware().broadcast) return;
  gate_ = std::make_unique<GateModule>(
      "gate", std::vector<const StreamOut*>(outputs_.begin(), outputs_.end()), period);
  gate_->clock(clock);
  for (std::uint32_t port = 0; port < network.ports(); ++port) {
    gate_->out[port].socket.bind(inputs_[port]->socket);
    inputs_[port] = &gate_->in[port];
  }
}

void FabricModule::set_switches(const Settings& settings) {
  for (std::size_t index = 0; index < switches_.size(); ++index)
    switches_[index].set_state(settings.at(index));
}

void FabricModule::probe(Cycle cycle, Snapshot& snapshot) {
  if (fabric_.has_routers()) {
    for (std::uint32_t from = 0; from < snapshot.links.size(); ++from) {
      const std::uint32_t to = fabric_.wiring().downstream(from);
      if (to == Wiring::kNone) continue;
      receiver(to).probe(cycle, snapshot.links[from]);
      sender(from).probe(cycle, snapshot.links[from]);
    }
    return;
  }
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

CreditOut& FabricModule::sender(std::uint32_t endpoint) {
  const Wiring& wiring = fabric_.wiring();
  const std::uint32_t node = raw(wiring.node_at(endpoint));
  return wiring.is_terminal(endpoint) ? terminals_[node].inject
                                      : routers_[node]->output(wiring.port_at(endpoint));
}

CreditIn& FabricModule::receiver(std::uint32_t endpoint) {
  const Wiring& wiring = fabric_.wiring();
  const std::uint32_t node = raw(wiring.node_at(endpoint));
  return wiring.is_terminal(endpoint) ? terminals_[node].eject
                                      : routers_[node]->input(wiring.port_at(endpoint));
}

SwitchModule& FabricModule::switch_at(std::uint32_t column, std::uint32_t position) {
  return switches_[fabric_.staged().switch_index(column, position)];
}

}  // namespace weft
