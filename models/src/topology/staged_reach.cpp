#include "topology/staged_reach.hpp"

#include <algorithm>
#include <memory>
#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>

namespace weft::detail {

Reach::Reach(const StagedNetwork& network) : words_(divide_up(network.ports(), 64)) {
  if (network.ports() > kMaxPorts) {
    throw InputError(
        "checking every pair of {} ports is over the limit of {}; name the pairs, or use a smaller "
        "network",
        network.ports(), kMaxPorts);
  }
  bits_.resize(network.ports() * words_);
  for (std::uint32_t position = 0; position < network.ports(); ++position) {
    const std::uint32_t output = network.links(network.columns())[position];
    bits_[position * words_ + output / 64] = std::uint64_t{1} << output % 64;
  }
}

Reach Reach::before(const StagedNetwork& network, std::uint32_t column, const Joins& joins) const {
  Reach earlier = *this;
  std::fill(earlier.bits_.begin(), earlier.bits_.end(), 0);
  for (std::uint32_t position = 0; position < network.ports(); ++position) {
    const std::uint32_t in = network.links(column)[position];
    for (const std::uint32_t out : {in, in ^ 1}) {
      if (!joins(column, in, out)) continue;
      for (std::size_t word = 0; word < words_; ++word)
        earlier.bits_[position * words_ + word] |= bits_[out * words_ + word];
    }
  }
  return earlier;
}

void derive_tag_rule(StagedNetwork& network) {
  std::vector<Reach> ranks{Reach(network)};
  for (std::uint32_t column = network.columns(); column-- > 0;) {
    ranks.push_back(ranks.back().before(network, column, [](auto...) { return true; }));
  }
  std::reverse(ranks.begin(), ranks.end());

  // A source has 2^stages paths, so with n stages it can only reach 2^n outputs by one path each.
  auto paths = network.columns() == network.address_bits() ? StagedNetwork::Paths::unique
                                                           : StagedNetwork::Paths::several;
  for (std::uint32_t source = 0; source < network.ports(); ++source) {
    for (std::uint32_t output = 0; output < network.ports(); ++output) {
      if (!ranks[0].reaches(source, Node{output})) paths = StagedNetwork::Paths::incomplete;
    }
  }

  const auto tables =
      std::make_shared<std::pair<StagedNetwork, std::vector<Reach>>>(network, std::move(ranks));
  network.set_tag_rule(paths, [tables](Node source, Node destination) {
    const auto& [wiring, reach] = *tables;
    Tag tag = 0;
    for (std::uint32_t column = 0, position = raw(source); column < wiring.columns(); ++column) {
      // Where both outputs lead there, a bit of the destination spreads the load.
      position = (wiring.links(column)[position] & ~1U) |
                 bit_at(raw(destination), column % wiring.address_bits());
      if (!reach[column + 1].reaches(position, destination)) position ^= 1;
      tag |= Tag{position & 1} << wiring.stage_number(column);
    }
    return tag;
  });
}

}  // namespace weft::detail
