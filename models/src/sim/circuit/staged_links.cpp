#include "sim/circuit/staged_links.hpp"

#include <fmt/core.h>

#include <weft/base/bits.hpp>

#include "sim/circuit/circuit_links.hpp"

namespace weft::detail {

StagedLinks::Link staged_link(const StagedNetwork& network, std::size_t link) {
  const auto rank = static_cast<std::uint32_t>(link / network.ports());
  const auto from = static_cast<std::uint32_t>(link % network.ports());
  const std::uint32_t to = network.links(rank)[from];
  const auto switch_end = [&](std::uint32_t column, std::uint32_t position) {
    return StagedLinks::End{
        false, static_cast<std::uint32_t>(network.switch_index(column, position)), position % 2};
  };
  return {rank == 0 ? StagedLinks::End{true, from} : switch_end(rank - 1, from),
          rank == network.columns() ? StagedLinks::End{true, to} : switch_end(rank, to)};
}

StagedLinks::StagedLinks(const SwitchFabric& fabric)
    : terminals_(fabric.terminals()),
      links_(link_count(fabric)),
      into_switches_(fabric.staged().switches()),
      to_outputs_(terminals_) {
  const StagedNetwork& network = fabric.staged();
  for (std::uint32_t column = 0; column < network.columns(); ++column)
    stages_.push_back(network.stage_number(column));
  for (std::uint32_t link = 0; link < links_.size(); ++link) {
    links_[link] = staged_link(network, link);
    const End& end = links_[link].receiver;
    (end.is_terminal ? to_outputs_[end.index] : into_switches_[end.index][end.port]) = link;
  }
}

std::string StagedLinks::instance_name(std::uint32_t index) const {
  return fmt::format("stage_{}_switch_{}", stage(index), index % (terminals_ / 2));
}

std::vector<const Flit*> StagedLinks::dropped_flits(const Snapshot& snapshot) const {
  std::vector<const Flit*> flits;
  for (std::size_t link = 0; link + terminals_ < links_.size(); ++link) {
    const End& end = links_[link].receiver;
    if (bit_at(snapshot.switches[end.index].drops, end.port) != 0)
      flits.push_back(&snapshot.links[link].flit);
  }
  return flits;
}

}  // namespace weft::detail
