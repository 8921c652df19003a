#pragma once

#include <deque>
#include <memory>
#include <tlm>
#include <weft/systemc/address_map.hpp>
#include <weft/systemc/fidelity.hpp>

namespace weft {

namespace detail {
class TlmHub;
}  // namespace detail

/// How an Interconnect turns transactions into packets.
struct InterconnectOptions {
  /// The non-blocking requests of one initiator that their targets have not yet accepted, and the
  /// responses of one target that have not yet arrived. At this many, END_REQ or END_RESP waits.
  std::uint32_t window = 16;
  /// What each packet has before its data.
  std::uint32_t header_flits = 1;
  /// With its header, up to 255. A longer transfer takes several packets.
  std::uint32_t packet_flits = 255;
};

/// The part of an Interconnect that does not depend on the width of its sockets.
class InterconnectBase : public sc_core::sc_module {
 public:
  ~InterconnectBase() override;

  /// Sends `size` bytes from `base` on to the target at `node`, which sees `base` as `offset`. A
  /// node can have many regions. Call it before the simulation starts.
  void map(std::uint64_t base, std::uint64_t size, Node node, std::uint64_t offset = 0);

  /// The regions that `map` has added.
  const AddressMap& address_map() const;
  /// How many pairs of sockets there are.
  std::uint32_t nodes() const;

 protected:
  InterconnectBase(const sc_core::sc_module_name& name, const SafeFabric& fabric,
                   const sc_core::sc_time& period, const Fidelity& fidelity,
                   const InterconnectOptions& options, unsigned bus_width);

  /// Throws an InputError unless the fabric has this node.
  std::uint32_t checked(Node node) const;

  tlm::tlm_fw_transport_if<>& requests_from(Node node);
  tlm::tlm_bw_transport_if<>& responses_from(Node node);
  /// Calls `connect` for every node, once the sockets are bound.
  virtual void connect_sockets() = 0;
  /// Each is null if its socket is not bound.
  void connect(Node node, tlm::tlm_bw_transport_if<>* initiator,
               tlm::tlm_fw_transport_if<>* target);

 private:
  void end_of_elaboration() final;

  std::unique_ptr<detail::TlmHub> hub_;
};

/// A fabric as a TLM-2.0 base-protocol interconnect. Every node has a socket for an initiator and a
/// socket for a target; bind those that you need. docs/tlm.md gives the timing.
template <unsigned BusWidth = 32>
class Interconnect final : public InterconnectBase {
 public:
  using TargetSocket = tlm::tlm_target_socket<BusWidth, tlm::tlm_base_protocol_types, 1,
                                              sc_core::SC_ZERO_OR_MORE_BOUND>;
  using InitiatorSocket = tlm::tlm_initiator_socket<BusWidth, tlm::tlm_base_protocol_types, 1,
                                                    sc_core::SC_ZERO_OR_MORE_BOUND>;

  /// `period` is that of the fabric's clock.
  Interconnect(const sc_core::sc_module_name& name, const SafeFabric& fabric,
               const sc_core::sc_time& period, const Fidelity& fidelity = Fidelity::fast(),
               const InterconnectOptions& options = {})
      : InterconnectBase(name, fabric, period, fidelity, options, BusWidth) {
    for (std::uint32_t node = 0; node < nodes(); ++node) {
      const std::string number = std::to_string(node);
      in_.emplace_back(("in_" + number).c_str()).bind(requests_from(Node{node}));
      out_.emplace_back(("out_" + number).c_str()).bind(responses_from(Node{node}));
    }
  }

  /// Bind an initiator to this.
  TargetSocket& in(Node node) { return in_[checked(node)]; }
  /// Bind this to a target, and give the node a region with `map`.
  InitiatorSocket& out(Node node) { return out_[checked(node)]; }

 private:
  void connect_sockets() override {
    for (std::uint32_t node = 0; node < nodes(); ++node) {
      connect(Node{node}, in_[node].size() > 0 ? in_[node][0] : nullptr,
              out_[node].size() > 0 ? out_[node][0] : nullptr);
    }
  }

  std::deque<TargetSocket> in_;
  std::deque<InitiatorSocket> out_;
};

}  // namespace weft
