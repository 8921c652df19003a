#include "systemc/modules/credit_link.hpp"

namespace weft::detail {
namespace {

template <typename Item>
const Item* arriving(const RingQueue<Item>& queue, Cycle cycle, Port port) {
  for (std::size_t index = 0; index < queue.size() && queue[index].cycle <= raw(cycle); ++index) {
    if (queue[index].cycle == raw(cycle) && queue[index].port == port) return &queue[index];
  }
  return nullptr;
}

}  // namespace

LinkedModule::InFlight& LinkedModule::in_flight(std::uint32_t link_cycles) {
  InFlight* queues = &in_flight_;
  while (queues->link_cycles != 0 && queues->link_cycles != link_cycles) {
    if (!queues->next) queues->next = std::make_unique<InFlight>();
    queues = queues->next.get();
  }
  queues->link_cycles = link_cycles;
  return *queues;
}

void CreditOut::receive(const Message& message, Phase /*phase*/) {
  link_.credits.push() = {raw(message.granted) + link_.link_cycles - 1, port_, message.vc};
  if (owner_.credits_wake_) owner_.wake();
}

void CreditOut::probe(Cycle cycle, LinkState& link) const {
  const auto* const credit = arriving(link_.credits, cycle, port_);
  link.back = credit == nullptr ? 0 : 1U << raw(credit->vc);
}

void CreditIn::receive(const Message& message, Phase /*phase*/) {
  LinkedModule::FlitArrival& arrival = link_.flits.push();
  arrival.cycle = raw(message.granted) + link_.link_cycles - 1;
  arrival.port = port_;
  arrival.vc = message.vc;
  owner_.extent_.copy(arrival.flit, *message.flit);
  owner_.wake();
}

void CreditIn::probe(Cycle cycle, LinkState& link) const {
  const auto* const arrival = arriving(link_.flits, cycle, port_);
  link.valid = arrival == nullptr ? 0 : 1U << raw(arrival->vc);
  if (arrival != nullptr) link.flit = arrival->flit;
}

}  // namespace weft::detail
