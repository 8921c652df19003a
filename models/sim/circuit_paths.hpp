#pragma once

#include <cstdint>
#include <vector>
#include <weft/fabric/fabric.hpp>
#include <weft/traffic/packet.hpp>

namespace weft {

/// What a packet meets in a network that is otherwise idle.
struct IdlePath {
  std::uint32_t hops = 0;         ///< as in Delivery
  std::uint32_t head_cycles = 0;  ///< the latency of one flit
  std::uint32_t credit_loop = 0;  ///< the cycles in which a credit of the longest link comes back
  std::uint32_t depth = 1;

  /// As docs/timing.md gives it. Queues too short for the credit loop pass `depth` flits a loop.
  std::uint64_t latency(std::uint64_t flits) const {
    const std::uint64_t body = flits - 1;
    return head_cycles + (depth >= credit_loop ? body : body / depth * credit_loop + body % depth);
  }
};

/// Traces paths, and remembers the latest in a table of a fixed size.
class IdlePaths {
 public:
  explicit IdlePaths(const Fabric& fabric);

  /// The fabric must have a route.
  const IdlePath& between(Node source, Node destination, Node via = {}) {
    constexpr int kNodeBits = 21;
    const std::uint64_t pair = std::uint64_t{raw(source)} * fabric_.terminals() + raw(destination);
    const std::uint64_t key = pair << kNodeBits | raw(via);
    Entry& entry = entries_[(pair + raw(via) * kSpread) & (entries_.size() - 1)];
    if (entry.key != key) entry = {key, trace(source, destination, via)};
    return entry.path;
  }

 private:
  static constexpr std::uint64_t kSpread = 0x9e3779b1;

  struct Entry {
    std::uint64_t key = ~std::uint64_t{0};
    IdlePath path;
  };

  IdlePath trace(Node source, Node destination, Node via) const;

  Fabric fabric_;
  std::vector<Entry> entries_;
};

}  // namespace weft
