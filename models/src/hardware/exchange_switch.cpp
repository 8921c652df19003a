#include "hardware/exchange_switch.hpp"

#include <weft/base/bits.hpp>

#include "hardware/switch_lanes-inl.hpp"

namespace weft::detail {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using OneLane = hn::CappedTag<std::uint32_t, 1>;

template <typename Bit>
hn::Vec<OneLane> pair_of(Bit bit) {
  return hn::Set(OneLane(), (bit(0) ? 1U : 0U) | (bit(1) ? 2U : 0U));
}

SwitchState implied_state(std::uint32_t granted, std::uint32_t select) {
  if (granted == 3 && select == 0) return SwitchState::upper_broadcast;
  if (granted == 3 && select == 3) return SwitchState::lower_broadcast;
  return (granted & (select ^ 2)) != 0 ? SwitchState::exchange : SwitchState::straight;
}

}  // namespace

void ExchangeSwitch::set_state(SwitchState state) {
  state_ = state;
  registers_ = next_registers_ = switch_registers(mode_, state);
}

void ExchangeSwitch::settle(Flits inputs, std::array<bool, 2> output_ready) {
  inputs_ = inputs;
  output_ready_ = output_ready;
  HWY_NAMESPACE::SwitchLanes<OneLane> control(mode_, hn::Set(OneLane(), registers_));
  control.arbitrate(
      pair_of([&](int i) { return inputs[i] != nullptr; }),
      pair_of([&](int i) { return inputs[i] != nullptr && bit_at(inputs[i]->tag, stage_) != 0; }),
      pair_of([&](int i) { return inputs[i] != nullptr && bit_at(inputs[i]->mask, stage_) != 0; }));
  moves_ = hn::GetLane(control.respond(pair_of([&](int o) {
    return mode_.registered ? stage_registers_[o].size() < kRegisterFlits : output_ready[o];
  })));
  next_registers_ = hn::GetLane(
      control.commit(pair_of([&](int i) { return inputs[i] != nullptr && inputs[i]->last; })));
  drops_ = static_cast<std::uint8_t>(hn::GetLane(control.drops()));

  const std::uint32_t select = hn::GetLane(control.select());
  for (std::uint32_t port = 0; port < 2; ++port) {
    switched_[port] =
        bit_at(hn::GetLane(control.valid()), port) != 0 ? inputs[bit_at(select, port)] : nullptr;
  }
  if (mode_.self_routing) state_ = implied_state(hn::GetLane(control.granted()), select);
}

void ExchangeSwitch::tick() {
  registers_ = next_registers_;
  if (!mode_.registered) return;
  for (std::size_t port = 0; port < 2; ++port) {
    RingQueue<Flit>& queue = stage_registers_[port];
    const bool has_room = queue.size() < kRegisterFlits;
    if (!queue.empty() && output_ready_[port]) queue.pop();
    if (switched_[port] != nullptr && has_room) extent_.copy(queue.push(), *switched_[port]);
  }
}

const Flit* ExchangeSwitch::output(std::size_t port) const {
  if (!mode_.registered) return switched_[port];
  return stage_registers_[port].empty() ? nullptr : &stage_registers_[port].front();
}

}  // namespace weft::detail
