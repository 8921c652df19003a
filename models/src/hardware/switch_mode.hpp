#pragma once

#include <cstdint>

#include "fabric/switch_fabric.hpp"

namespace weft::detail {

/// The options that change what an exchange switch does.
struct SwitchMode {
  bool self_routing = true;
  bool xor_tag = false;
  bool drop = false;
  bool registered = false;

  static SwitchMode of(const SwitchFabric& fabric) {
    return {fabric.self_routing(), fabric.tag_kind() == TagKind::exclusive_or,
            fabric.hardware().on_conflict == OnConflict::drop, fabric.hardware().stage_registers};
  }
};

/// The registers of an empty switch. A switch that is set keeps its state as its last winners; a
/// self-routing one starts with the lower input as both, so that the upper has priority.
constexpr std::uint32_t switch_registers(SwitchMode mode,
                                         SwitchState state = SwitchState::straight) {
  const std::uint32_t winners =
      mode.self_routing ? 3 : selected_input(state, 0) | selected_input(state, 1) << 1;
  return winners << 2;
}

/// The input that last had this output.
constexpr std::uint32_t last_winner(std::uint32_t registers, std::uint32_t output) {
  return registers >> (2 + output) & 1;
}

}  // namespace weft::detail
