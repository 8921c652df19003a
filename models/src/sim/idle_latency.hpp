#pragma once

#include <cstdint>
#include <optional>
#include <weft/fabric/fabric.hpp>
#include <weft/sim/backend.hpp>

#include "sim/idle_paths.hpp"

namespace weft::detail {

/// The cycles that the heads of delivered packets would have taken through an idle network.
class IdleLatency {
 public:
  explicit IdleLatency(const Fabric& fabric);

  /// Whether links differ in length, so that `link_cycles` is needed for each packet.
  bool uneven() const { return paths_.has_value(); }

  /// An adaptive route counts as if its links were as long, on average, as those of the idle one.
  double link_cycles(const Delivery& delivery) {
    const IdlePath path = paths_->between(delivery.packet.source, delivery.at, delivery.packet.via);
    return static_cast<double>(path.link_cycles) / std::max(path.hops, 1U) * delivery.hops;
  }

  /// From the sums over some packets.
  double total(std::uint64_t packets, std::uint64_t hops, double link_cycles) const;

 private:
  Fabric fabric_;
  std::uint32_t each_link_ = 0;  // cycles, if all links are alike
  std::optional<IdlePaths> paths_;
};

}  // namespace weft::detail
