#include "analysis/multistage/looping.hpp"

#include "topology/functions.hpp"

namespace weft::detail {
namespace {

constexpr std::uint32_t kUnset = ~0U;

Permutation completed(std::uint32_t ports, const std::vector<Pair>& pairs) {
  Permutation destination_of(ports, kUnset);
  std::vector<bool> taken(ports);
  for (const Pair& pair : pairs) {
    destination_of[raw(pair.source)] = raw(pair.destination);
    taken[raw(pair.destination)] = true;
  }
  std::uint32_t spare = 0;
  for (std::uint32_t& destination : destination_of) {
    if (destination != kUnset) continue;
    while (taken[spare]) ++spare;
    destination = spare++;
  }
  return destination_of;
}

// The half (0 upper, 1 lower) that each input goes through. The two inputs of a switch need
// different halves, and so do the two outputs; those rules form loops of even length.
std::vector<std::uint8_t> choose_halves(const Permutation& output_of) {
  constexpr std::uint8_t kOpen = 2;
  const Permutation input_of = inverse(output_of);
  std::vector<std::uint8_t> half(output_of.size(), kOpen);
  for (std::uint32_t start = 0; start < half.size(); start += 2) {
    for (std::uint32_t input = start; half[input] == kOpen;
         input = input_of[output_of[input ^ 1] ^ 1]) {
      half[input] = 0;
      half[input ^ 1] = 1;
    }
  }
  return half;
}

}  // namespace

std::vector<Tag> looping_tags(const StagedNetwork& network, const std::vector<Pair>& pairs) {
  Permutation output_of = completed(network.ports(), pairs);
  std::vector<Tag> tag_of(output_of.begin(), output_of.end());
  Permutation source_at = identity(network.ports());
  // Each round peels the outer two stages off all the subnetworks of 2^bits ports at once.
  for (std::uint32_t column = 0, bits = network.address_bits(); bits > 1; ++column, --bits) {
    const std::vector<std::uint8_t> half = choose_halves(output_of);
    Permutation inner_output_of(network.ports());
    Permutation inner_source_at(network.ports());
    for (std::uint32_t input = 0; input < network.ports(); ++input) {
      const auto inner = [&](std::uint32_t position) {
        return unshuffle_bits((position & ~1U) | half[input], bits);
      };
      tag_of[source_at[input]] |= Tag{half[input]} << network.stage_number(column);
      inner_output_of[inner(input)] = inner(output_of[input]);
      inner_source_at[inner(input)] = source_at[input];
    }
    output_of = std::move(inner_output_of);
    source_at = std::move(inner_source_at);
  }
  std::vector<Tag> tags;
  tags.reserve(pairs.size());
  for (const Pair& pair : pairs) tags.push_back(tag_of[raw(pair.source)]);
  return tags;
}

}  // namespace weft::detail
