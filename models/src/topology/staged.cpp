#include <algorithm>
#include <array>
#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>
#include <weft/topology/staged.hpp>

#include "topology/functions.hpp"

namespace weft {

using namespace detail;

std::string_view to_string(SwitchState state) {
  constexpr std::array<std::string_view, 4> kNames{"straight", "exchange", "upper_broadcast",
                                                   "lower_broadcast"};
  return kNames[raw(state)];
}

StagedNetwork::StagedNetwork(std::uint32_t ports, std::uint32_t columns,
                             const std::function<Stage(std::uint32_t)>& stage,
                             const Permutation& output_wiring)
    : ports_(ports) {
  for (std::uint32_t rank = 0; rank <= columns; ++rank) {
    const Stage next = rank < columns ? stage(rank) : Stage{0, output_wiring, 0};
    links_.push_back(tabulate(ports, [&](std::uint32_t position) {
      const std::uint32_t from = rank == 0 ? position : line(rank - 1, position);
      return shuffle_bits(next.wiring.empty() ? from : next.wiring[from], next.pair_bit + 1);
    }));
    if (rank == columns) break;
    numbers_.push_back(next.number);
    pair_bits_.push_back(next.pair_bit);
  }
}

void StagedNetwork::set_tag_rule(Paths paths, TagRule rule) {
  paths_ = paths;
  tag_rule_ = std::move(rule);
}

std::uint32_t StagedNetwork::address_bits() const { return bits_for(ports_); }

std::uint32_t StagedNetwork::column_of_stage(std::uint64_t number) const {
  const auto found = std::find(numbers_.begin(), numbers_.end(), number);
  if (found == numbers_.end())
    throw InputError("there is no stage {}; use 0 to {}", number, columns() - 1);
  return static_cast<std::uint32_t>(found - numbers_.begin());
}

std::uint32_t StagedNetwork::line(std::uint32_t column, std::uint32_t position) const {
  return unshuffle_bits(position, pair_bits_[column] + 1);
}

Tag StagedNetwork::broadcast_stages() const {
  return paths_ == Paths::unique || paths_ == Paths::rearrangeable ? low_bits(address_bits()) : 0;
}

}  // namespace weft
