#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>
#include <weft/base/ids.hpp>
#include <weft/traffic/workload.hpp>

namespace weft::detail {

// In the order of the enumerators.
inline constexpr std::array<std::string_view, 5> kCollectiveNames{
    "broadcast", "scatter", "all-gather", "all-to-all", "all-reduce"};
inline constexpr std::array<std::string_view, 4> kAlgorithmNames{"direct", "ring", "tree",
                                                                 "halving-doubling"};

inline std::string_view to_string(Collective kind) { return kCollectiveNames[raw(kind)]; }
inline std::string_view to_string(CollectiveAlgorithm kind) { return kAlgorithmNames[raw(kind)]; }

/// Those that carry it out, the default first.
std::vector<CollectiveAlgorithm> algorithms_of(Collective collective);

/// What each rank does in a collective, worked out a step at a time. Rank 0 is the root.
struct CollectiveSchedule {
  /// The step of data that no step waits for.
  static constexpr std::uint32_t kLast = ~0U;

  struct Send {
    std::uint32_t to;
    std::uint32_t step;   ///< of the receiver, which waits for it
    std::uint64_t first;  ///< the place of its first flit in the sender's buffer
    std::uint64_t flits;
  };

  /// A rank takes its steps in order: it waits for some flits, and then sends.
  struct Step {
    std::uint64_t awaits = 0;
    std::vector<Send> sends;
  };

  Collective collective;
  CollectiveAlgorithm algorithm;
  std::uint32_t ranks;
  /// The vector of a broadcast or an all-reduce, or else one rank's block.
  std::uint64_t flits;
  /// The flits that a tree, a chain or a direct exchange sends at a time.
  std::uint64_t segment;

  /// Overwrites `step`. Returns false past the rank's last.
  bool step(std::uint32_t rank, std::uint32_t index, Step& step) const;
};

}  // namespace weft::detail
