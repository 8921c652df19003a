#pragma once

#include <tlm>
#include <unordered_map>
#include <vector>
#include <weft/systemc/address_map.hpp>

#include "hardware/ring_queue.hpp"

// The two ends of an Interconnect, which keep the base protocol of IEEE 1666, clause 15.2. A call
// on one path must not cause a call on the other, so a port calls out only from `serve`.
namespace weft::detail {

class TlmHub;

struct Transaction {
  tlm::tlm_generic_payload* payload = nullptr;
  const AddressMap::Region* region = nullptr;  ///< null if the address is in error
  Node source{};
  std::uint32_t slot = 0;
  std::uint32_t packets_left = 0;  ///< of the request, and then of the response
  bool responding = false;
  bool blocking = false;
  sc_core::sc_event arrived;  ///< for a blocking call
};

class TlmPort {
 public:
  static constexpr std::uint64_t kNever = ~std::uint64_t{0};
  std::uint64_t next_serve = kNever;

  virtual ~TlmPort() = default;
  /// Makes the calls that are due, and asks to be served again for those that are not.
  virtual void serve() = 0;
};

/// Faces an initiator.
class InitiatorPort final : public TlmPort, public tlm::tlm_fw_transport_if<> {
 public:
  tlm::tlm_bw_transport_if<>* initiator = nullptr;

  InitiatorPort(TlmHub& hub, Node node) : hub_(hub), node_(node) {}

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override;
  unsigned transport_dbg(tlm::tlm_generic_payload& payload) override;

  void request_arrived(const Transaction& request);
  void request_accepted(std::uint64_t time);
  void response_arrived(Transaction& response);
  void serve() override;

 private:
  const AddressMap::Region* decode(const tlm::tlm_generic_payload& payload) const;
  tlm::tlm_sync_enum begin_request(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  sc_core::sc_time admit(Transaction& request, const sc_core::sc_time& delay);
  void end_response(const sc_core::sc_time& delay);

  TlmHub& hub_;
  Node node_;
  Transaction* held_ = nullptr;  // a request that waits for room in the window
  std::uint64_t held_from_ = 0;
  std::uint32_t unaccepted_ = 0;
  std::vector<Transaction*> under_way_;  // requests, in the order of their calls
  RingQueue<Transaction*> responses_;
  bool responding_ = false;  // the first of them has had its BEGIN_RESP
  std::uint64_t free_at_ = 0;
};

/// Faces a target.
class TargetPort final : public TlmPort, public tlm::tlm_bw_transport_if<> {
 public:
  tlm::tlm_fw_transport_if<>* target = nullptr;

  TargetPort(TlmHub& hub, Node node) : hub_(hub), node_(node) {}

  tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) override;

  void enqueue(Transaction& request) { requests_.push() = &request; }
  void response_arrived();
  void serve() override;

 private:
  void begin_request(Transaction& request);
  void end_request(const sc_core::sc_time& delay);
  bool begin_response(Transaction& response, sc_core::sc_time& delay);
  sc_core::sc_time admit(Transaction& response, const sc_core::sc_time& delay);
  void send_end_response(tlm::tlm_generic_payload& payload, sc_core::sc_time delay);

  TlmHub& hub_;
  Node node_;
  RingQueue<Transaction*> requests_;
  Transaction* requesting_ = nullptr;  // it has had its BEGIN_REQ, and no END_REQ
  std::uint64_t free_at_ = 0;
  std::unordered_map<const tlm::tlm_generic_payload*, Transaction*> unanswered_;
  Transaction* held_ = nullptr;  // a response that waits for room in the window
  std::uint64_t held_from_ = 0;
  std::uint32_t under_way_ = 0;  // responses
};

}  // namespace weft::detail
