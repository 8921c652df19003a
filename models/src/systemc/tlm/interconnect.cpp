#include <weft/base/error.hpp>
#include <weft/systemc/interconnect.hpp>

#include "systemc/tlm/tlm_hub.hpp"

namespace weft {

using namespace detail;

InterconnectBase::InterconnectBase(const sc_core::sc_module_name& name, const SafeFabric& fabric,
                                   const sc_core::sc_time& period, const Fidelity& fidelity,
                                   const InterconnectOptions& options, unsigned bus_width)
    : sc_module(name) {
  if (options.window == 0 || options.header_flits == 0 ||
      options.header_flits >= options.packet_flits ||
      options.packet_flits > PacketNetwork::kMaxFlits) {
    throw InputError(
        "{}: the options need a window of 1 or more, and 0 < header_flits < packet_flits <= {}",
        this->name(), PacketNetwork::kMaxFlits);
  }
  hub_ = std::make_unique<TlmHub>("hub", fabric, period, fidelity, options, bus_width);
  hub_->connect_ports = [this] { connect_sockets(); };
}

InterconnectBase::~InterconnectBase() = default;

void InterconnectBase::map(std::uint64_t base, std::uint64_t size, Node node,
                           std::uint64_t offset) {
  if (!hub_->connect_ports) {
    throw InputError("{}: the address map is fixed once elaboration ends; call map before sc_start",
                     name());
  }
  hub_->addresses.add(base, size, Node{checked(node)}, offset);
}

const AddressMap& InterconnectBase::address_map() const { return hub_->addresses; }
std::uint32_t InterconnectBase::nodes() const { return hub_->initiators.size(); }

std::uint32_t InterconnectBase::checked(Node node) const {
  if (raw(node) >= nodes())
    throw InputError("{}: there is no node {}; use 0 to {}", name(), raw(node), nodes() - 1);
  return raw(node);
}

tlm::tlm_fw_transport_if<>& InterconnectBase::requests_from(Node node) {
  return hub_->initiators[raw(node)];
}

tlm::tlm_bw_transport_if<>& InterconnectBase::responses_from(Node node) {
  return hub_->targets[raw(node)];
}

void InterconnectBase::end_of_elaboration() { hub_->connect(); }

void InterconnectBase::connect(Node node, tlm::tlm_bw_transport_if<>* initiator,
                               tlm::tlm_fw_transport_if<>* target) {
  hub_->initiators[raw(node)].initiator = initiator;
  hub_->targets[raw(node)].target = target;
  if (target != nullptr) return;
  for (const AddressMap::Region& region : hub_->addresses.regions()) {
    if (region.node != node) continue;
    throw InputError(
        "{0}: address {1:#x} is mapped to node {2}, which has no target; bind out({2})", name(),
        region.range.first, raw(node));
  }
}

}  // namespace weft
