#pragma once

#include <memory>
#include <tlm>

namespace weft {

/// Links carry no addresses, so the bus width of a socket means nothing.
inline constexpr unsigned kSocketWidth = 32;

/// The TLM-2.0 sockets at the sending and at the receiving end of a link.
template <typename Protocol>
using InitiatorSocket = tlm::tlm_initiator_socket<kSocketWidth, Protocol>;
template <typename Protocol>
using TargetSocket = tlm::tlm_target_socket<kSocketWidth, Protocol>;

namespace detail {

/// The sending end of a link that uses only the non-blocking interface. Every call completes at
/// once. A socket is large and a call needs none of it, so it is kept out of the way, on the heap.
template <typename Protocol>
class LinkInitiator : public tlm::tlm_bw_transport_if<Protocol> {
  std::unique_ptr<InitiatorSocket<Protocol>> socket_;
  tlm::tlm_fw_transport_if<Protocol>* peer_ = nullptr;

 public:
  using Message = typename Protocol::tlm_payload_type;
  using Phase = typename Protocol::tlm_phase_type;

  InitiatorSocket<Protocol>& socket = *socket_;

 protected:
  explicit LinkInitiator(const char* name)
      : socket_(std::make_unique<InitiatorSocket<Protocol>>(name)) {
    socket.bind(*this);
  }

  virtual void receive(const Message& message, Phase phase) = 0;

  void transmit(Message message, Phase phase) {
    sc_core::sc_time delay;
    if (peer_ == nullptr) peer_ = socket.operator->();
    peer_->nb_transport_fw(message, phase, delay);
  }

 private:
  tlm::tlm_sync_enum nb_transport_bw(Message& message, Phase& phase,
                                     sc_core::sc_time& /*delay*/) final {
    receive(message, phase);
    return tlm::TLM_COMPLETED;
  }
  void invalidate_direct_mem_ptr(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) final {}
};

/// The receiving end of such a link.
template <typename Protocol>
class LinkTarget : public tlm::tlm_fw_transport_if<Protocol> {
  std::unique_ptr<TargetSocket<Protocol>> socket_;
  tlm::tlm_bw_transport_if<Protocol>* peer_ = nullptr;

 public:
  using Message = typename Protocol::tlm_payload_type;
  using Phase = typename Protocol::tlm_phase_type;

  TargetSocket<Protocol>& socket = *socket_;

 protected:
  explicit LinkTarget(const char* name) : socket_(std::make_unique<TargetSocket<Protocol>>(name)) {
    socket.bind(*this);
  }

  virtual void receive(const Message& message, Phase phase) = 0;

  void transmit(Message message, Phase phase) {
    sc_core::sc_time delay;
    if (peer_ == nullptr) peer_ = socket.operator->();
    peer_->nb_transport_bw(message, phase, delay);
  }

 private:
  tlm::tlm_sync_enum nb_transport_fw(Message& message, Phase& phase,
                                     sc_core::sc_time& /*delay*/) final {
    receive(message, phase);
    return tlm::TLM_COMPLETED;
  }
  void b_transport(Message& /*message*/, sc_core::sc_time& /*delay*/) final {
    SC_REPORT_ERROR("weft", "links have no blocking transport; use nb_transport_fw");
  }
  bool get_direct_mem_ptr(Message& /*message*/, tlm::tlm_dmi& /*region*/) final { return false; }
  unsigned transport_dbg(Message& /*message*/) final { return 0; }
};

}  // namespace detail

}  // namespace weft
