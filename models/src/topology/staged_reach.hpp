#pragma once

#include <cstdint>
#include <functional>
#include <vector>
#include <weft/topology/staged.hpp>

namespace weft::detail {

/// For each position of a rank, the set of outputs that can be reached from it.
class Reach {
 public:
  /// Whether the switch of a column can join these two positions.
  using Joins = std::function<bool(std::uint32_t column, std::uint32_t in, std::uint32_t out)>;

  /// The sets take ports x ports bits.
  static constexpr std::uint32_t kMaxPorts = 4096;

  /// From the outputs of the last column.
  explicit Reach(const StagedNetwork& network);

  /// From one rank earlier, through `column`.
  Reach before(const StagedNetwork& network, std::uint32_t column, const Joins& joins) const;

  bool reaches(std::uint32_t position, Node output) const {
    return (bits_[position * words_ + raw(output) / 64] >> raw(output) % 64 & 1) != 0;
  }

 private:
  std::size_t words_;
  std::vector<std::uint64_t> bits_;
};

/// Works out from the wiring alone how many paths each pair has, and the network's tag rule.
void derive_tag_rule(StagedNetwork& network);

}  // namespace weft::detail
