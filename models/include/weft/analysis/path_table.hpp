#pragma once

#include <cstdint>
#include <vector>
#include <weft/fabric/fabric.hpp>

namespace weft {

/// Pairs with the same source form a multicast.
struct Pair {
  Node source{};
  Node destination{};

  auto operator<=>(const Pair&) const = default;
};

std::vector<Pair> pairs_of(const Permutation& permutation);

/// How a path crosses one column.
class Crossing {
 public:
  Crossing() = default;
  Crossing(std::uint32_t in, std::uint32_t out) : code_(2 * out + in % 2) {}

  std::uint32_t in() const { return (out() & ~1U) | (code_ & 1); }
  std::uint32_t out() const { return code_ / 2; }
  std::uint32_t switch_number() const { return code_ / 4; }
  SwitchState state() const {
    return in() == out() ? SwitchState::straight : SwitchState::exchange;
  }
  /// The output position, twice, plus the input port that feeds it.
  std::uint32_t code() const { return code_; }

 private:
  std::uint32_t code_ = 0;
};

/// The paths of many pairs, kept column by column, which is the order in which they are checked.
class PathTable {
 public:
  PathTable() = default;
  /// Follows the destination tag of each pair.
  PathTable(const StagedNetwork& network, const std::vector<Pair>& pairs,
            const std::vector<Tag>& tags);

  std::size_t paths() const { return paths_; }
  std::uint32_t columns() const { return columns_; }
  Crossing at(std::uint32_t column, std::size_t path) const {
    return crossings_[column * paths_ + path];
  }

 private:
  std::size_t paths_ = 0;
  std::uint32_t columns_ = 0;
  std::vector<Crossing> crossings_;
};

struct SwitchPlace {
  std::uint32_t column = 0;
  std::uint32_t number = 0;  ///< within the column

  auto operator<=>(const SwitchPlace&) const = default;
};

}  // namespace weft
