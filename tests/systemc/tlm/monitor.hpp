#pragma once

#include <map>
#include <string>
#include <tlm>
#include <vector>
#include <weft/systemc/address_map.hpp>

namespace weft::test {

/// Stands on one hop, passes every call on, and notes what breaks the base protocol.
class Monitor final : public sc_core::sc_module,
                      tlm::tlm_fw_transport_if<>,
                      tlm::tlm_bw_transport_if<> {
 public:
  std::vector<std::string> breaches;
  /// How often each row of the standard's table of phase transitions was used.
  std::map<std::string, int> transitions;
  int transports = 0;
  int dmi_grants = 0;
  std::vector<AddressMap::Range> invalidations;

  template <typename Initiator, typename Target>
  Monitor(const sc_core::sc_module_name& name, Initiator& initiator, Target& target)
      : sc_module(name) {
    in_.bind(*this);
    out_.bind(*this);
    initiator.bind(in_);
    out_.bind(target);
  }

 private:
  using Payload = tlm::tlm_generic_payload;

  struct Progress {
    unsigned phase = tlm::END_RESP;
    sc_core::sc_time time;
  };

  void require(bool holds, const char* rule) {
    if (!holds) breaches.emplace_back(rule);
  }

  void advance(Payload& payload, unsigned phase, const sc_core::sc_time& delay) {
    Progress& progress = progress_[&payload];
    const sc_core::sc_time time = sc_core::sc_time_stamp() + delay;
    require(phase == progress.phase % tlm::END_RESP + 1 ||
                (phase == tlm::BEGIN_RESP && progress.phase == tlm::BEGIN_REQ),
            "order of phases");
    require(phase == tlm::BEGIN_REQ || time >= progress.time, "order of time");
    require(phase != tlm::BEGIN_REQ || request_ == nullptr, "request exclusion");
    require(phase != tlm::BEGIN_RESP || response_ == nullptr, "response exclusion");
    if (phase == tlm::BEGIN_REQ) ++transports;
    if (request_ == &payload || phase == tlm::BEGIN_REQ)
      request_ = phase == tlm::BEGIN_REQ ? &payload : nullptr;
    if (phase >= tlm::BEGIN_RESP) response_ = phase == tlm::BEGIN_RESP ? &payload : nullptr;
    progress = {phase, time};
  }

  template <typename Call>
  tlm::tlm_sync_enum pass(bool forward, Payload& payload, tlm::tlm_phase& phase,
                          sc_core::sc_time& delay, Call call) {
    const tlm::tlm_phase sent = phase;
    if (sent > tlm::END_RESP) return call();
    require(!calling_, "a call within a call");
    require(payload.get_ref_count() > 0, "no reference");
    require(forward == (sent == tlm::BEGIN_REQ || sent == tlm::END_RESP), "path of a phase");
    advance(payload, sent, delay);
    calling_ = true;
    const tlm::tlm_sync_enum status = call();
    calling_ = false;
    if (status == tlm::TLM_UPDATED) advance(payload, phase, delay);
    if (status == tlm::TLM_COMPLETED && sent == tlm::BEGIN_REQ)
      advance(payload, tlm::BEGIN_RESP, delay);
    if (status == tlm::TLM_COMPLETED && sent != tlm::END_RESP)
      advance(payload, tlm::END_RESP, delay);
    ++transitions[std::string(sent.get_name()) + " " +
                  (status == tlm::TLM_UPDATED     ? phase.get_name()
                   : status == tlm::TLM_COMPLETED ? "completed"
                                                  : "accepted")];
    return status;
  }

  tlm::tlm_sync_enum nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override {
    return pass(true, payload, phase, delay,
                [&] { return out_->nb_transport_fw(payload, phase, delay); });
  }
  tlm::tlm_sync_enum nb_transport_bw(Payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override {
    return pass(false, payload, phase, delay,
                [&] { return in_->nb_transport_bw(payload, phase, delay); });
  }
  void b_transport(Payload& payload, sc_core::sc_time& delay) override {
    const sc_core::sc_time start = sc_core::sc_time_stamp() + delay;
    ++transports;
    out_->b_transport(payload, delay);
    require(sc_core::sc_time_stamp() + delay >= start, "order of time");
  }
  bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& dmi) override {
    const bool granted = out_->get_direct_mem_ptr(payload, dmi);
    dmi_grants += granted ? 1 : 0;
    return granted;
  }
  unsigned transport_dbg(Payload& payload) override { return out_->transport_dbg(payload); }
  void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) override {
    invalidations.push_back({first, last});
    in_->invalidate_direct_mem_ptr(first, last);
  }

  tlm::tlm_target_socket<> in_{"in"};
  tlm::tlm_initiator_socket<> out_{"out"};
  std::map<Payload*, Progress> progress_;
  Payload* request_ = nullptr;
  Payload* response_ = nullptr;
  bool calling_ = false;
};

}  // namespace weft::test
