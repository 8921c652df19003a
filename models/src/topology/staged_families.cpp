#include "topology/staged_families.hpp"

#include "topology/functions.hpp"

namespace weft::detail {
namespace {

using Stage = StagedNetwork::Stage;

template <std::uint32_t (*function)(std::uint32_t, std::uint32_t)>
Permutation wiring(std::uint32_t bits, std::uint32_t argument) {
  return tabulate(1U << bits, [=](std::uint32_t line) { return function(line, argument); });
}

std::uint32_t swap_with_bit_0(std::uint32_t line, std::uint32_t bit) {
  return swap_bits(line, 0, bit);
}

// A network of n stages in which the destination is its own tag.
StagedNetwork delta(std::uint32_t bits, const std::function<Stage(std::uint32_t)>& stage,
                    const Permutation& output_wiring = {}) {
  StagedNetwork network(1U << bits, bits, stage, output_wiring);
  network.set_tag_rule(StagedNetwork::Paths::unique,
                       [](Node, Node destination) { return Tag{raw(destination)}; });
  return network;
}

Permutation baseline_wiring(std::uint32_t bits, std::uint32_t column) {
  return column == 0 ? Permutation{} : wiring<unshuffle_bits>(bits, bits - column + 1);
}

}  // namespace

StagedNetwork omega_network(std::uint32_t bits) {
  return delta(bits, [=](std::uint32_t column) {
    return Stage{bits - 1 - column, wiring<shuffle_bits>(bits, bits)};
  });
}

StagedNetwork flip_network(std::uint32_t bits) {
  const Permutation unshuffle = wiring<unshuffle_bits>(bits, bits);
  return delta(
      bits,
      [&](std::uint32_t column) {
        return Stage{column, column == 0 ? Permutation{} : unshuffle};
      },
      unshuffle);
}

StagedNetwork cube_network(std::uint32_t bits) {
  return delta(bits, [](std::uint32_t column) { return Stage{column, {}, column}; });
}

StagedNetwork generalized_cube_network(std::uint32_t bits) {
  return delta(bits, [=](std::uint32_t column) {
    return Stage{bits - 1 - column, {}, bits - 1 - column};
  });
}

StagedNetwork baseline_network(std::uint32_t bits) {
  return delta(bits, [=](std::uint32_t column) {
    return Stage{bits - 1 - column, baseline_wiring(bits, column)};
  });
}

StagedNetwork butterfly_network(std::uint32_t bits) {
  return delta(bits, [=](std::uint32_t column) {
    return Stage{bits - 1 - column,
                 column == 0 ? Permutation{} : wiring<swap_with_bit_0>(bits, bits - column)};
  });
}

StagedNetwork benes_network(std::uint32_t bits) {
  const std::uint32_t columns = 2 * bits - 1;
  StagedNetwork network(1U << bits, columns, [=](std::uint32_t column) {
    return Stage{columns - 1 - column, column < bits
                                           ? baseline_wiring(bits, column)
                                           : wiring<shuffle_bits>(bits, column - bits + 2)};
  });
  // Any choice in the first n - 1 stages arrives. The destination's low bits spread the load
  // evenly.
  network.set_tag_rule(StagedNetwork::Paths::rearrangeable, [=](Node, Node destination) {
    return Tag{reverse_bits(raw(destination), bits) >> 1} << bits | raw(destination);
  });
  return network;
}

}  // namespace weft::detail
