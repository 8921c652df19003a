#include "sim/fast/staged_probe.hpp"

#include <algorithm>

#include "hardware/switch_mode.hpp"

namespace weft::detail {

void StagedProbe::sent(std::span<VcSet> links) const {
  std::fill(links.begin(), links.end(), 0);
  const std::size_t ports = fabric_.terminals();
  for (std::size_t rank = 0; stepped_ && rank < fabric_.staged().columns(); ++rank) {
    const auto& leads_to = fabric_.staged().links(rank);
    for (std::size_t position = 0; position < ports; ++position)
      links[rank * ports + position] = planes_.ready[map_.index(rank + 1, leads_to[position])] != 0;
  }
}

void StagedProbe::streams(std::span<StreamProbe> links) const {
  const std::size_t ports = fabric_.terminals();
  for (std::size_t link = 0; link < links.size(); ++link) {
    const std::size_t rank = link / ports;
    const std::uint32_t position = link % ports;
    const std::size_t at = map_.index(rank, position);
    const std::uint32_t label = stepped_ ? planes_.labels[at] : 0;
    const std::uint32_t registers = planes_.registers[map_.index(rank, position & ~1U)];
    links[link] = {label != 0 ? packets_[label / 2].id : kNoPacket, planes_.tags[at],
                   planes_.masks != nullptr ? planes_.masks[at] : 0,
                   rank == 0 ? 0 : last_winner(registers, position % 2)};
  }
}

}  // namespace weft::detail
