#pragma once

#include <deque>
#include <utility>
#include <weft/systemc/interconnect.hpp>
#include <weft/systemc/packet_network.hpp>

#include "fabric/router_fabric.hpp"
#include "systemc/tlm/timeline.hpp"
#include "systemc/tlm/tlm_ports.hpp"

namespace weft::detail {

/// The inside of an Interconnect: carries requests and responses between its ports, as packets.
class TlmHub final : public sc_core::sc_module {
 public:
  const InterconnectOptions options;
  const unsigned word_bytes;  ///< the width of the sockets
  const bool loosely_timed;
  AddressMap addresses;
  std::deque<InitiatorPort> initiators;
  std::deque<TargetPort> targets;
  std::function<void()> connect_ports;  ///< empty once it has run

  TlmHub(const sc_core::sc_module_name& name, const SafeFabric& fabric,
         const sc_core::sc_time& period, const Fidelity& fidelity,
         const InterconnectOptions& chosen, unsigned bus_width);

  /// Loaders call in from their own end_of_elaboration, which can come before the interconnect's.
  void connect() {
    if (connect_ports) connect_now();
  }

  Transaction& open(tlm::tlm_generic_payload& payload, Node source,
                    const AddressMap::Region* region, bool blocking);
  void close(const Transaction& transaction) { free_slots_.push_back(transaction.slot); }

  /// Whether there is a route there and a route back.
  bool joins(Node initiator, Node target) const;

  /// Sends the request, or the response if it is `responding`. Returns the time that its flits take
  /// to enter the network.
  sc_core::sc_time send(Transaction& transaction, const sc_core::sc_time& delay);

  /// How long a request or a response with this much data takes in an idle network.
  sc_core::sc_time idle_time(Node from, Node to, bool response, std::uint64_t bytes);

  /// Calls the port's `serve` from this module's process.
  void serve_at(std::uint64_t time, TlmPort& port);

  /// Reports a SystemC error about the model at a node.
  void report_breach(Node node, const char* role, const tlm::tlm_phase& phase) const;

 private:
  SC_HAS_PROCESS(TlmHub);

  struct Size {
    std::uint64_t packets;
    std::uint64_t flits;
  };

  void connect_now();
  Size size_of(std::uint64_t bytes) const;
  Node terminal(Node node, bool response) const;
  Packet packet_between(Node from, Node to, bool response);
  void receive(const Delivery& delivery);
  void serve_due();

  Fabric fabric_;
  std::optional<RouterFabric> routers_;
  std::uint64_t period_;
  PacketNetwork network_;
  std::deque<Transaction> transactions_;
  std::vector<std::uint32_t> free_slots_;
  Timeline<TlmPort*> agenda_;
  sc_core::sc_event due_;
};

/// The bytes of data that a request, or its response, carries.
inline std::uint64_t data_bytes(const tlm::tlm_generic_payload& payload, bool response) {
  return (response ? payload.is_read() : payload.is_write()) ? payload.get_data_length() : 0;
}

}  // namespace weft::detail
