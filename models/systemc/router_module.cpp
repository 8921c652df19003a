#include <fmt/core.h>

#include <weft/systemc/router_module.hpp>

namespace weft {

RouterShell::RouterShell(const sc_core::sc_module_name& name, const Fabric& fabric, Node node,
                         const sc_core::sc_time& period, bool credits_wake)
    : LinkedModule(name, fabric, period, credits_wake),
      inputs_(fabric.wiring().ports()),
      outputs_(fabric.wiring().ports()) {
  const Wiring& wiring = fabric.wiring();
  for (std::uint32_t port = 0; port < wiring.ports(); ++port) {
    const std::uint32_t endpoint = wiring.endpoint({node, Port{port}});
    if (const std::uint32_t from = wiring.upstream(endpoint); from != Wiring::kNone) {
      inputs_[port] = std::make_unique<CreditIn>(fmt::format("in_{}", port).c_str(), *this,
                                                 Port{port}, wiring.link_cycles(from));
    }
    if (wiring.downstream(endpoint) != Wiring::kNone) {
      outputs_[port] = std::make_unique<CreditOut>(fmt::format("out_{}", port).c_str(), *this,
                                                   Port{port}, wiring.link_cycles(endpoint));
    }
  }
}

// What reached the ports in the last cycle is taken at the start of this one, with any credits that
// came while the router slept.
bool RouterModule::tick(Cycle cycle) {
  cycle_ = cycle;
  const bool expecting = deliver(
      raw(cycle), [&](Port port, Vc vc, const Flit& flit) { router_.deliver_flit(port, vc, flit); },
      [&](Port port, Vc vc) { router_.deliver_credit(port, vc); });
  router_.allocate(*this);
  return expecting || !router_.idle();
}

}  // namespace weft
