#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>
#include <weft/sim/circuit.hpp>

namespace weft::detail {

/// Checks that each input raises `error_o` once for each packet that cannot be delivered, and never
/// otherwise, whatever the timing.
class ErrorFlags {
 public:
  explicit ErrorFlags(std::uint32_t terminals) : due_(terminals) {}

  /// Announces such a packet, by the label of its flits.
  void expect(std::uint32_t packet) { waiting_.insert(packet); }

  /// Takes the inputs of a settled cycle, and returns what is wrong with them.
  std::optional<std::string> observe(const std::vector<LinkState>& inputs);

  /// Names an input that has taken such a packet and not flagged it yet.
  std::optional<std::string> missing() const;

  bool idle() const { return flagged_ == taken_; }
  std::uint64_t flagged() const { return flagged_; }

 private:
  std::unordered_set<std::uint32_t> waiting_;  // until their heads move
  std::vector<std::uint32_t> due_;             // by input
  std::uint64_t taken_ = 0;
  std::uint64_t flagged_ = 0;
};

}  // namespace weft::detail
