#include <map>
#include <weft/base/bits.hpp>

#include "sim/circuit/link_names.hpp"
#include "sim/inspect/element_watcher.hpp"

namespace weft::detail {
namespace {

class SwitchWatcher final : public ElementWatcher {
 public:
  explicit SwitchWatcher(SwitchFabric fabric) : fabric_(std::move(fabric)) {}

  std::uint32_t first_source_link() const override { return 0; }

  std::vector<std::uint64_t> between_elements(
      std::span<const std::uint64_t> counts) const override {
    return {counts.begin() + fabric_.terminals(), counts.end() - fabric_.terminals()};
  }

  void observe(std::uint64_t cycle, const Inspection& inside, std::span<const VcSet> sent,
               Findings& findings) override {
    std::swap(streams_, streams_before_);
    streams_.resize(sent.size());
    streams_before_.resize(sent.size());
    inside.streams(streams_);
    const StagedNetwork& network = fabric_.staged();
    const std::uint32_t ports = network.ports();
    for (std::uint32_t column = 0; column < network.columns(); ++column) {
      const bool registered = column > 0 && fabric_.hardware().stage_registers;
      for (std::uint32_t from = 0; from < ports; ++from) {
        const std::size_t link = std::size_t{column} * ports + from;
        const StreamProbe& flit = (registered ? streams_before_ : streams_)[link];
        if (flit.packet == kNoPacket) continue;
        const Cause cause = sent[link] != 0 ? nullptr
                            : lost_switch(column, network.links(column)[from], flit)
                                ? &Stalls::arbitration
                                : &Stalls::credit;
        if (cause != nullptr) ++(findings.stalls.*cause);
        if (flit.packet != findings.wanted_packet || findings.copies_left == 0) continue;
        const auto [known, is_new] = stops_.try_emplace(link, findings.journey->stops.size());
        if (is_new) {
          const Place place = receiver_of(fabric_, link);
          findings.journey->stops.push_back({place.element, place.port, 0, cycle, {}, {}});
        }
        PacketJourney::Stop& stop = findings.journey->stops[known->second];
        if (stop.left) continue;
        cause != nullptr ? void(++(stop.stalls.*cause)) : void(stop.left = cycle);
      }
    }
  }

 private:
  // Whether an output that the flit wants went to the other input.
  bool lost_switch(std::uint32_t column, std::uint32_t input, const StreamProbe& flit) const {
    if (!fabric_.self_routing()) return false;
    const std::uint32_t stage = fabric_.staged().stage_number(column);
    const std::uint32_t wanted =
        bit_at(flit.tag, stage) ^ (fabric_.tag_kind() == TagKind::exclusive_or ? input % 2 : 0);
    const StreamProbe* const outputs =
        &streams_[std::size_t{column + 1} * fabric_.terminals() + (input & ~1U)];
    return outputs[wanted].winner != input % 2 ||
           (bit_at(flit.mask, stage) != 0 && outputs[1 - wanted].winner != input % 2);
  }

  SwitchFabric fabric_;
  std::vector<StreamProbe> streams_, streams_before_;
  std::map<std::size_t, std::size_t> stops_;  // the journey's stop at each link that it has reached
};

}  // namespace

std::unique_ptr<ElementWatcher> watch_switches(const SwitchFabric& fabric) {
  return std::make_unique<SwitchWatcher>(fabric);
}

}  // namespace weft::detail
