#pragma once

#include <cstdint>
#include <vector>
#include <weft/fabric/fabric.hpp>

namespace weft {

/// A connection from one terminal to another. Pairs with the same source form a multicast.
struct Pair {
  Node source{};
  Node destination{};

  auto operator<=>(const Pair&) const = default;
};

/// A pair for each source, in order.
std::vector<Pair> pairs_of(const Permutation& permutation);

/// How a path crosses one column of switches. Switch s has the positions 2s (upper) and 2s + 1.
class Crossing {
 public:
  Crossing() = default;
  Crossing(std::uint32_t in, std::uint32_t out) : code_(2 * out + in % 2) {}

  /// The positions at which the path enters the column, and leaves it.
  std::uint32_t in() const { return (out() & ~1U) | (code_ & 1); }
  std::uint32_t out() const { return code_ / 2; }
  /// Within the column.
  std::uint32_t switch_number() const { return code_ / 4; }
  /// The state of the switch that lets this path through.
  SwitchState state() const {
    return in() == out() ? SwitchState::straight : SwitchState::exchange;
  }
  /// The output position, twice, plus the input port that feeds it.
  std::uint32_t code() const { return code_; }

 private:
  std::uint32_t code_ = 0;
};

namespace detail {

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

}  // namespace detail

/// One switch of a multistage network.
struct SwitchPlace {
  std::uint32_t column = 0;  ///< from 0 at the inputs
  std::uint32_t number = 0;  ///< within the column

  auto operator<=>(const SwitchPlace&) const = default;
};

}  // namespace weft
