#pragma once

#include <deque>
#include <functional>
#include <tlm>
#include <vector>
#include <weft/base/random.hpp>

#include "systemc/tlm/timeline.hpp"

// Initiators and targets that take every path of the base protocol, at random.
namespace weft::test {

using namespace detail;

using sc_core::sc_time;
using tlm::tlm_generic_payload;
using tlm::tlm_phase;
using tlm::tlm_sync_enum;

inline sc_time cycles(double count) { return {count, sc_core::SC_US}; }

/// Runs functions later, from a method.
class Actor : public sc_core::sc_module {
 public:
  void after(const sc_time& delay, const std::function<void()>& action) {
    actions_.add(ticks_now() + delay.value(), action);
    if (sc_core::sc_is_running()) notify_at(due_, actions_.first_time());
  }

 protected:
  Actor(const sc_core::sc_module_name& name, std::uint64_t seed) : sc_module(name), random(seed) {
    SC_METHOD(act);
    sensitive << due_;
  }

  /// Hardly ever a whole number of cycles, so that the kernel's order of processes does not matter.
  sc_time pause() { return sc_time::from_value(1 + random.below(cycles(5).value())); }

  Random random;

 private:
  SC_HAS_PROCESS(Actor);

  void act() {
    while (actions_.has_due(ticks_now())) actions_.take()();
    if (!actions_.empty()) notify_at(due_, actions_.first_time());
  }

  Timeline<std::function<void()>> actions_;
  sc_core::sc_event due_;
};

/// Copies the enabled bytes.
inline void access(const tlm_generic_payload& payload, unsigned char* data, unsigned char* memory) {
  const unsigned char* const enables = payload.get_byte_enable_ptr();
  for (unsigned byte = 0; byte < payload.get_data_length(); ++byte) {
    if (enables != nullptr && enables[byte % payload.get_byte_enable_length()] == 0) continue;
    unsigned char& cell = memory[byte % payload.get_streaming_width()];
    (payload.is_read() ? data[byte] : cell) = payload.is_read() ? cell : data[byte];
  }
}

class Memory final : public Actor, tlm::tlm_fw_transport_if<> {
 public:
  static constexpr std::size_t kBytes = 0x8000;

  tlm::tlm_target_socket<> socket{"socket"};
  std::vector<unsigned char> bytes = std::vector<unsigned char>(kBytes);
  bool completes_at_once = false;
  bool stuck = false;  ///< it never ends a request
  bool grants_dmi = true;

  Memory(const sc_core::sc_module_name& name, std::uint64_t seed) : Actor(name, seed) {
    socket.bind(*this);
  }

 private:
  void b_transport(tlm_generic_payload& payload, sc_time& /*delay*/) override {
    access(payload, payload.get_data_ptr(), &bytes.at(payload.get_address()));
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }

  tlm_sync_enum nb_transport_fw(tlm_generic_payload& payload, tlm_phase& phase,
                                sc_time& delay) override {
    if (phase == tlm::END_RESP) {
      after(delay + pause(), [this] { end_response(); });
      return random.chance(0.5) ? tlm::TLM_COMPLETED : tlm::TLM_ACCEPTED;
    }
    if (stuck) return tlm::TLM_ACCEPTED;
    b_transport(payload, delay);
    if (completes_at_once) return tlm::TLM_COMPLETED;
    const std::uint32_t style = random.below(responding_ ? 3 : 5);
    const sc_time later = delay + pause();
    if (style == 0) {
      after(later, [this, &payload] { queue_response(payload); });
    } else if (style == 1) {
      after(later, [this, &payload] { end_request(payload); });
    } else {
      delay = later;
      if (style == 2) after(later + pause(), [this, &payload] { queue_response(payload); });
      responding_ |= style == 3;
      phase = style == 2 ? tlm::END_REQ : tlm::BEGIN_RESP;
    }
    return style < 2 ? tlm::TLM_ACCEPTED : style < 4 ? tlm::TLM_UPDATED : tlm::TLM_COMPLETED;
  }

  void end_request(tlm_generic_payload& payload) {
    tlm_phase phase = tlm::END_REQ;
    sc_time delay = pause();
    socket->nb_transport_bw(payload, phase, delay);
    after(delay + pause(), [this, &payload] { queue_response(payload); });
  }

  void queue_response(tlm_generic_payload& payload) {
    responses_.push_back(&payload);
    if (!responding_) end_response();
  }

  void end_response() {
    responding_ = !responses_.empty();
    if (!responding_) return;
    tlm_generic_payload& payload = *responses_.front();
    responses_.pop_front();
    tlm_phase phase = tlm::BEGIN_RESP;
    sc_time delay = pause();
    if (socket->nb_transport_bw(payload, phase, delay) != tlm::TLM_ACCEPTED)
      after(delay + pause(), [this] { end_response(); });
  }

  bool get_direct_mem_ptr(tlm_generic_payload& /*payload*/, tlm::tlm_dmi& dmi) override {
    if (!grants_dmi) return false;
    dmi.allow_read_write();
    dmi.set_dmi_ptr(bytes.data());
    dmi.set_end_address(kBytes - 1);
    dmi.set_read_latency(cycles(100));
    return true;
  }

  unsigned transport_dbg(tlm_generic_payload& payload) override {
    access(payload, payload.get_data_ptr(), &bytes.at(payload.get_address()));
    return payload.get_data_length();
  }

  std::deque<tlm_generic_payload*> responses_;
  bool responding_ = false;
};

struct Access : tlm_generic_payload {
  std::vector<unsigned char> data;
  std::vector<unsigned char> enables;
  sc_time answered = sc_core::sc_max_time();
  bool freed = false;
};

/// Sends the accesses that it is given, in order, as fast as the protocol lets it.
class Requester final : public Actor, tlm::tlm_bw_transport_if<>, tlm::tlm_mm_interface {
 public:
  tlm::tlm_initiator_socket<> socket{"socket"};
  std::deque<Access> accesses;
  std::size_t sent = 0;
  std::size_t answered = 0;
  bool ends_responses = true;

  Requester(const sc_core::sc_module_name& name, std::uint64_t seed) : Actor(name, seed) {
    socket.bind(*this);
  }

  Access& add(tlm::tlm_command command, std::uint64_t address, unsigned length) {
    Access& next = accesses.emplace_back();
    next.data.resize(length);
    next.set_mm(this);
    next.set_command(command);
    next.set_address(address);
    next.set_data_ptr(next.data.data());
    next.set_data_length(length);
    next.set_streaming_width(length);
    next.acquire();
    return next;
  }

  void start() {
    after(sc_core::SC_ZERO_TIME, [this] { send_next(); });
  }

 private:
  void send_next() {
    requesting_ = nullptr;
    if (sent == accesses.size()) return;
    tlm_phase phase = tlm::BEGIN_REQ;
    sc_time delay = sent == 0 ? sc_core::SC_ZERO_TIME : pause() / 8;
    requesting_ = &accesses[sent++];
    if (socket->nb_transport_fw(*requesting_, phase, delay) == tlm::TLM_UPDATED) end_request(delay);
  }

  void end_request(const sc_time& delay) {
    requesting_ = nullptr;
    after(delay + pause() / 8, [this] { send_next(); });
  }

  tlm_sync_enum nb_transport_bw(tlm_generic_payload& payload, tlm_phase& phase,
                                sc_time& delay) override {
    if (&payload == requesting_) end_request(delay);
    if (phase != tlm::BEGIN_RESP) return tlm::TLM_ACCEPTED;
    ++answered;
    static_cast<Access&>(payload).answered = sc_core::sc_time_stamp() + delay;
    if (!ends_responses) return tlm::TLM_ACCEPTED;
    const std::uint32_t style = random.below(3);
    if (style == 0) {
      after(delay + pause(), [this, &payload] {
        tlm_phase end = tlm::END_RESP;
        sc_time later = pause();
        socket->nb_transport_fw(payload, end, later);
        payload.release();
      });
      return tlm::TLM_ACCEPTED;
    }
    delay += pause();
    phase = tlm::END_RESP;
    payload.release();
    return style == 1 ? tlm::TLM_UPDATED : tlm::TLM_COMPLETED;
  }

  void invalidate_direct_mem_ptr(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) override {}
  void free(tlm_generic_payload* payload) override { static_cast<Access*>(payload)->freed = true; }

  Access* requesting_ = nullptr;
};

}  // namespace weft::test
