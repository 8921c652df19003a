#pragma once

#include <weft/sim/circuit.hpp>

#include "hardware/broadcast_gate.hpp"

// How the broadcast gate meets the streams around a network of switches.
namespace weft::detail {

/// Whether the flit that an input offers goes through to the network.
inline bool gate_passes(const BroadcastGate& gate, std::uint32_t terminal, const LinkState& input) {
  return input.valid != 0 && (input.flit.mask == 0 || gate.open_for() == terminal);
}

/// Ends a cycle. `input(t)` and `output(t)` give the states of terminal t's streams.
template <typename Input, typename Output>
void tick_gate(BroadcastGate& gate, std::uint32_t terminals, Input input, Output output) {
  const auto is_broadcast = [](const LinkState& link) {
    return link.valid != 0 && link.flit.mask != 0;
  };
  const auto tail_moves = [&](const LinkState& link) {
    return is_broadcast(link) && link.moves() && link.flit.last;
  };
  gate.arbitrate([&](std::uint32_t terminal) { return is_broadcast(input(terminal)); });
  for (std::uint32_t terminal = 0; terminal < terminals; ++terminal) {
    if (tail_moves(input(terminal))) gate.tail_entered(input(terminal).flit.mask);
    if (tail_moves(output(terminal))) gate.tail_left();
  }
}

}  // namespace weft::detail
