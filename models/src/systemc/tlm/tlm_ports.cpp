#include <utility>
#include <weft/base/error.hpp>

#include "systemc/tlm/tlm_hub.hpp"

namespace weft::detail {
namespace {

using sc_core::sc_time;
using tlm::tlm_generic_payload;
using tlm::tlm_phase;
using tlm::tlm_sync_enum;

std::uint64_t time_after(const sc_time& delay) { return ticks_now() + delay.value(); }

sc_time delay_until(std::uint64_t time) {
  return sc_time::from_value(time - std::min(time, ticks_now()));
}

// The others are ignorable: they are accepted, and not passed on.
bool is_base_phase(const tlm_phase& phase) { return phase <= tlm::END_RESP; }

// The standard lets an interconnect change the address once, before it passes the payload on.
void translate(tlm_generic_payload& payload, const AddressMap::Region& region) {
  payload.set_address(region.to_target(payload.get_address()));
}

}  // namespace

const AddressMap::Region* InitiatorPort::decode(const tlm_generic_payload& payload) const {
  const AddressMap::Region* const region = hub_.addresses.find(payload.get_address());
  if (region == nullptr || !hub_.joins(node_, region->node)) return nullptr;
  const unsigned length = payload.get_data_length();
  const unsigned width = payload.get_streaming_width();
  const unsigned span = width != 0 ? std::min(width, length) : length;
  return span <= 1 || span - 1 <= region->range.last - payload.get_address() ? region : nullptr;
}

void InitiatorPort::b_transport(tlm_generic_payload& payload, sc_time& delay) {
  hub_.connect();
  const AddressMap::Region* const region = decode(payload);
  if (region == nullptr) {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    return;
  }
  translate(payload, *region);
  tlm::tlm_fw_transport_if<>& target = *hub_.targets[raw(region->node)].target;
  if (hub_.loosely_timed) {
    delay += hub_.idle_time(node_, region->node, false, data_bytes(payload, false));
    target.b_transport(payload, delay);
    delay += hub_.idle_time(region->node, node_, true, data_bytes(payload, true));
    return;
  }
  if (!sc_core::sc_is_running()) {
    throw InputError(
        "{}: b_transport must wait for the network, which it cannot do unless the simulation is "
        "running; use transport_dbg, or call it from a thread",
        hub_.get_parent_object()->name());
  }
  const auto cross = [&](bool response) {
    Transaction& transaction = hub_.open(payload, node_, region, true);
    transaction.responding = response;
    hub_.send(transaction, std::exchange(delay, sc_core::SC_ZERO_TIME));
    sc_core::wait(transaction.arrived);
  };
  cross(false);
  target.b_transport(payload, delay);
  cross(true);
}

tlm_sync_enum InitiatorPort::nb_transport_fw(tlm_generic_payload& payload, tlm_phase& phase,
                                             sc_time& delay) {
  hub_.connect();
  if (phase == tlm::BEGIN_REQ && held_ == nullptr) {
    const tlm_sync_enum status = begin_request(payload, delay);
    if (status == tlm::TLM_UPDATED) phase = tlm::END_REQ;
    return status;
  }
  if (phase == tlm::END_RESP && responding_ && responses_.front()->payload == &payload) {
    end_response(delay);
    return tlm::TLM_COMPLETED;
  }
  if (is_base_phase(phase)) hub_.report_breach(node_, "initiator", phase);
  return tlm::TLM_ACCEPTED;
}

tlm_sync_enum InitiatorPort::begin_request(tlm_generic_payload& payload, sc_time& delay) {
  if (payload.has_mm()) payload.acquire();
  Transaction& request = hub_.open(payload, node_, decode(payload), false);
  if (request.region == nullptr || unaccepted_ == hub_.options.window) {
    held_ = &request;
    held_from_ = time_after(delay);
    hub_.serve_at(held_from_, *this);
    return tlm::TLM_ACCEPTED;
  }
  delay += admit(request, delay);
  return tlm::TLM_UPDATED;
}

sc_time InitiatorPort::admit(Transaction& request, const sc_time& delay) {
  ++unaccepted_;
  under_way_.push_back(&request);
  translate(*request.payload, *request.region);
  return hub_.send(request, delay);
}

// Packets can overtake each other, and requests from one socket to one target must not.
void InitiatorPort::request_arrived(const Transaction& request) {
  const Node node = request.region->node;
  TargetPort& target = hub_.targets[raw(node)];
  for (auto next = under_way_.begin(); next != under_way_.end();) {
    if ((*next)->region->node != node) {
      ++next;
    } else if ((*next)->packets_left == 0) {
      target.enqueue(**next);
      next = under_way_.erase(next);
    } else {
      break;
    }
  }
  target.serve();
}

void InitiatorPort::request_accepted(std::uint64_t time) {
  --unaccepted_;
  if (held_ != nullptr) hub_.serve_at(time, *this);
}

void InitiatorPort::response_arrived(Transaction& response) {
  responses_.push() = &response;
  serve();
}

void InitiatorPort::serve() {
  if (held_ != nullptr && held_from_ > ticks_now()) {
    hub_.serve_at(held_from_, *this);
  } else if (held_ != nullptr && (held_->region == nullptr || unaccepted_ < hub_.options.window)) {
    Transaction& request = *std::exchange(held_, nullptr);
    tlm_phase phase = tlm::END_REQ;
    sc_time delay;
    if (request.region != nullptr) {
      delay = admit(request, delay);
    } else {
      request.payload->set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
      responses_.push() = &request;
    }
    initiator->nb_transport_bw(*request.payload, phase, delay);
  }
  while (!responding_ && !responses_.empty()) {
    if (free_at_ > ticks_now()) return hub_.serve_at(free_at_, *this);
    responding_ = true;
    tlm_phase phase = tlm::BEGIN_RESP;
    sc_time delay;
    const tlm_sync_enum status =
        initiator->nb_transport_bw(*responses_.front()->payload, phase, delay);
    if (!responding_) continue;  // it sent END_RESP from inside the call
    if (status == tlm::TLM_COMPLETED || (status == tlm::TLM_UPDATED && phase == tlm::END_RESP)) {
      end_response(delay);
    } else if (status == tlm::TLM_UPDATED && is_base_phase(phase)) {
      hub_.report_breach(node_, "initiator", phase);
    }
  }
}

void InitiatorPort::end_response(const sc_time& delay) {
  tlm_generic_payload& payload = *responses_.front()->payload;
  hub_.close(*responses_.front());
  responses_.pop();
  responding_ = false;
  free_at_ = time_after(delay);
  if (!responses_.empty()) hub_.serve_at(free_at_, *this);
  if (payload.has_mm()) payload.release();
}

bool InitiatorPort::get_direct_mem_ptr(tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
  hub_.connect();
  const AddressMap::Region* const region = hub_.addresses.find(payload.get_address());
  const auto refuse = [&](AddressMap::Range range) {
    dmi.allow_read_write();  // with `false`, these are the kinds of access that are refused
    dmi.set_start_address(range.first);
    dmi.set_end_address(range.last);
    return false;
  };
  if (region == nullptr) return refuse(hub_.addresses.gap_around(payload.get_address()));
  if (!hub_.joins(node_, region->node)) return refuse(region->range);

  translate(payload, *region);
  const bool granted = hub_.targets[raw(region->node)].target->get_direct_mem_ptr(payload, dmi);
  const AddressMap::Range visible =
      region->visible({dmi.get_start_address(), dmi.get_end_address()});
  if (visible.first > visible.last) return refuse(region->range);
  if (granted) {
    dmi.set_dmi_ptr(dmi.get_dmi_ptr() + (visible.first - dmi.get_start_address()));
    // These latencies are for each byte, so a word's round trip is shared among its bytes.
    const unsigned word = hub_.word_bytes;
    const auto for_each_byte = [&](unsigned out, unsigned back) {
      return (hub_.idle_time(node_, region->node, false, out) +
              hub_.idle_time(region->node, node_, true, back)) /
             word;
    };
    dmi.set_read_latency(dmi.get_read_latency() + for_each_byte(0, word));
    dmi.set_write_latency(dmi.get_write_latency() + for_each_byte(word, 0));
  }
  dmi.set_start_address(region->from_target(visible.first));
  dmi.set_end_address(region->from_target(visible.last));
  return granted;
}

unsigned InitiatorPort::transport_dbg(tlm_generic_payload& payload) {
  hub_.connect();
  const AddressMap::Region* const region = hub_.addresses.find(payload.get_address());
  if (region == nullptr) return 0;
  const std::uint64_t further = region->range.last - payload.get_address();
  tlm::tlm_fw_transport_if<>& target = *hub_.targets[raw(region->node)].target;
  translate(payload, *region);
  if (payload.get_data_length() == 0 || payload.get_data_length() - 1 <= further)
    return target.transport_dbg(payload);

  // A copy would lose the extensions that the target adds and those that cannot be cloned. So the
  // target gets the payload itself, shortened for the length of the call.
  const unsigned length = payload.get_data_length();
  payload.set_data_length(further + 1);
  const unsigned bytes = target.transport_dbg(payload);
  payload.set_data_length(length);
  return bytes;
}

tlm_sync_enum TargetPort::nb_transport_bw(tlm_generic_payload& payload, tlm_phase& phase,
                                          sc_time& delay) {
  const bool ends_request = requesting_ != nullptr && requesting_->payload == &payload;
  if (phase == tlm::END_REQ && ends_request) {
    end_request(delay);
    return tlm::TLM_ACCEPTED;
  }
  const auto found = unanswered_.find(&payload);
  if (phase == tlm::BEGIN_RESP && found != unanswered_.end() && held_ == nullptr) {
    Transaction& response = *found->second;
    unanswered_.erase(found);
    if (ends_request) end_request(delay);
    return begin_response(response, delay) ? tlm::TLM_COMPLETED : tlm::TLM_ACCEPTED;
  }
  if (is_base_phase(phase)) hub_.report_breach(node_, "target", phase);
  return tlm::TLM_ACCEPTED;
}

void TargetPort::invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) {
  hub_.connect();
  for (const AddressMap::Region& region : hub_.addresses.regions()) {
    const AddressMap::Range visible = region.visible({first, last});
    if (region.node != node_ || visible.first > visible.last) continue;
    for (const InitiatorPort& port : hub_.initiators) {
      if (port.initiator == nullptr) continue;
      port.initiator->invalidate_direct_mem_ptr(region.from_target(visible.first),
                                                region.from_target(visible.last));
    }
  }
}

void TargetPort::response_arrived() {
  --under_way_;
  serve();
}

void TargetPort::serve() {
  if (held_ != nullptr && under_way_ < hub_.options.window) {
    Transaction& response = *std::exchange(held_, nullptr);
    const sc_time delay = delay_until(held_from_);
    send_end_response(*response.payload, delay + admit(response, delay));
  }
  // A target that completes at once cannot be made to hold its response, so its request waits.
  while (requesting_ == nullptr && !requests_.empty() && under_way_ < hub_.options.window) {
    if (free_at_ > ticks_now()) return hub_.serve_at(free_at_, *this);
    Transaction& request = *requests_.front();
    requests_.pop();
    begin_request(request);
  }
}

void TargetPort::begin_request(Transaction& request) {
  requesting_ = &request;
  tlm_phase phase = tlm::BEGIN_REQ;
  sc_time delay;
  const tlm_sync_enum status = target->nb_transport_fw(*request.payload, phase, delay);
  const bool updated = status == tlm::TLM_UPDATED && is_base_phase(phase);
  if (status == tlm::TLM_COMPLETED) {
    end_request(delay);
    admit(request, delay);
  } else if (updated && phase == tlm::BEGIN_RESP) {
    end_request(delay);
    if (begin_response(request, delay)) send_end_response(*request.payload, delay);
  } else if (updated && phase != tlm::END_REQ) {
    hub_.report_breach(node_, "target", phase);
  } else {
    unanswered_[request.payload] = &request;
    if (updated) end_request(delay);
  }
}

void TargetPort::end_request(const sc_time& delay) {
  if (requesting_ == nullptr) return;  // it sent END_REQ from inside the call
  free_at_ = time_after(delay);
  hub_.initiators[raw(std::exchange(requesting_, nullptr)->source)].request_accepted(free_at_);
  if (!requests_.empty()) hub_.serve_at(free_at_, *this);
}

// Returns whether the response has ended, and then adds the time that this took.
bool TargetPort::begin_response(Transaction& response, sc_time& delay) {
  if (under_way_ >= hub_.options.window) {
    held_ = &response;
    held_from_ = time_after(delay);
    return false;
  }
  delay += admit(response, delay);
  return true;
}

sc_time TargetPort::admit(Transaction& response, const sc_time& delay) {
  ++under_way_;
  response.responding = true;
  return hub_.send(response, delay);
}

void TargetPort::send_end_response(tlm_generic_payload& payload, sc_time delay) {
  tlm_phase phase = tlm::END_RESP;
  target->nb_transport_fw(payload, phase, delay);
}

}  // namespace weft::detail
