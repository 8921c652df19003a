#pragma once

#include <cstdint>
#include <weft/fabric/fabric.hpp>

#include "fabric/router_fabric.hpp"

namespace weft::detail {

/// The options that change what a router does.
struct RouterMode {
  /// UGAL takes its detour only if the direct port lacks more than twice its credits, and these.
  static constexpr std::uint32_t kDetourMargin = 2;

  std::uint32_t radix = 0;
  std::uint32_t depth = 0;
  std::uint32_t head_delay = 0;
  bool adaptive = false;
  bool has_escape = false;
  bool weighs_detour = false;
  bool multicast = false;
  Arbiter arbiter = Arbiter::round_robin;  ///< of output 0

  static RouterMode of(const Fabric& fabric) {
    const Hardware& hardware = fabric.hardware();
    const Navigator& navigator = fabric.navigator();
    return {fabric.wiring().ports(),
            hardware.depth,
            hardware.head_delay,
            navigator.adaptive(),
            navigator.traits().escape_vcs != 0,
            navigator.parts().scheme == Navigator::Scheme::ugal,
            hardware.multicast,
            hardware.arbiter};
  }

  /// Whether a FixedShape, which leaves the features out, can serve.
  bool plain() const { return !adaptive && !multicast && arbiter == Arbiter::round_robin; }
};

}  // namespace weft::detail
