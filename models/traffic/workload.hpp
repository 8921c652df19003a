#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace weft {

/// The traffic options, and the length of a run.
struct Workload {
  static constexpr double kDefaultLoad = 0.1;
  static constexpr std::uint32_t kDefaultPacketFlits = 4;
  static constexpr double kDefaultBroadcastShare = 0.02;
  static constexpr std::uint64_t kMaxCycles = std::uint64_t{1} << 40;

  std::string traffic = "uniform";
  std::optional<double> load;  ///< flits a node a cycle
  std::optional<std::uint32_t> packet_flits;
  std::optional<double> broadcast_share;  ///< of packets, in a network with broadcast tags
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> warmup;
  std::optional<std::uint64_t> cycles;  ///< measured; without it a run lasts until it converges

  /// Throws an OptionError for a value out of range.
  void check() const;
};

}  // namespace weft
