#pragma once

#include <span>
#include <vector>
#include <weft/base/random.hpp>
#include <weft/sim/backend.hpp>

namespace weft::detail {

/// A hash of deliveries: the cycle, packet, source and destination of each. It is a sum, since back
/// ends report the deliveries of a cycle in different orders.
class Digest {
 public:
  /// Room for the deliveries of one cycle, each of which must be added.
  class Cycle {
   public:
    void add(const Delivery& delivery) {
      *packets_++ = salt_ + delivery.packet.id;
      *ends_++ = std::uint64_t{raw(delivery.packet.source)} << 32 | raw(delivery.at);
    }

   private:
    friend Digest;
    Cycle(std::uint64_t salt, std::uint64_t* packets, std::uint64_t* ends)
        : salt_(salt), packets_(packets), ends_(ends) {}

    std::uint64_t salt_;
    std::uint64_t* packets_;
    std::uint64_t* ends_;
  };

  Cycle in_cycle(std::uint64_t cycle, std::size_t deliveries) {
    if (waiting_ + deliveries > packets_.size()) {
      sum_ = value();
      waiting_ = 0;
      packets_.resize(std::max(packets_.size(), deliveries));
      ends_.resize(packets_.size());
    }
    const std::size_t first = std::exchange(waiting_, waiting_ + deliveries);
    return {mix(cycle), packets_.data() + first, ends_.data() + first};
  }

  std::uint64_t value() const {
    return sum_ + sum_of_mixed_pairs(std::span(packets_).first(waiting_), ends_);
  }

 private:
  // Deliveries wait until there are enough to hash in vectors.
  static constexpr std::size_t kBatch = 256;

  std::vector<std::uint64_t> packets_ = std::vector<std::uint64_t>(kBatch);
  std::vector<std::uint64_t> ends_ = packets_;
  std::size_t waiting_ = 0;
  std::uint64_t sum_ = 0;
};

}  // namespace weft::detail
