#include "fabric/control_map.hpp"

#include <map>
#include <weft/base/error.hpp>

#include "routing/tags.hpp"

namespace weft::detail {
namespace {

// For each switch, the set of m for which it exchanges in the shift by 2^m. Switches of a stage
// with the same set can share a bit; on the cube network these are STARAN's i + 1 signals of stage
// i.
std::vector<std::uint32_t> shift_signatures(const StagedNetwork& network) {
  std::vector<std::uint32_t> signatures(network.switches());
  for (std::uint32_t power = 0; power < network.address_bits(); ++power) {
    std::vector<bool> used(2 * network.switches());
    for (std::uint32_t source = 0; source < network.ports(); ++source) {
      const Node destination{(source + (1U << power)) % network.ports()};
      follow_tag(
          network, Node{source}, network.destination_tag(Node{source}, destination),
          [&](std::uint32_t column, std::uint32_t in, std::uint32_t out) {
            const std::size_t index = network.switch_index(column, in);
            if (used[2 * index + out % 2] || network.paths() != StagedNetwork::Paths::unique) {
              throw OptionError("control",
                                "shift control needs a network with unique paths that passes every "
                                "shift, such as cube or omega; use 'stage' or 'switch' here");
            }
            used[2 * index + out % 2] = true;
            signatures[index] |= (in ^ out) << power;
          });
    }
  }
  return signatures;
}

}  // namespace

ControlMap::ControlMap(const StagedNetwork& network, Control control)
    : field_bits_(control == Control::by_stage || control == Control::by_shift ? 1 : 2),
      field_of_(network.switches()) {
  std::vector<std::uint32_t> signatures;
  if (control == Control::by_stage) signatures.resize(network.switches());
  if (control == Control::by_shift) signatures = shift_signatures(network);
  for (std::uint32_t stage = 0; stage < network.columns(); ++stage) {
    const std::size_t first = network.switch_index(network.column_of_stage(stage), 0);
    std::map<std::uint32_t, std::uint32_t> field_of_signature;
    for (std::size_t index = first; index < first + network.switches_in_column(); ++index) {
      field_of_[index] =
          signatures.empty()
              ? fields_
              : field_of_signature.try_emplace(signatures[index], fields_).first->second;
      if (field_of_[index] == fields_) ++fields_;
    }
  }
}

Settings ControlMap::expand(const ControlWord& word) const {
  Settings settings;
  settings.reserve(field_of_.size());
  for (const std::size_t field : field_of_) {
    const bool broadcasts = field_bits_ == 2 && word[2 * field + 1];
    settings.push_back(
        static_cast<SwitchState>((broadcasts ? 2 : 0) + (word[field * field_bits_] ? 1 : 0)));
  }
  return settings;
}

ControlWord ControlMap::pack(const Settings& settings) const {
  ControlWord word(word_bits());
  for (std::size_t index = 0; index < settings.size(); ++index) {
    for (std::uint32_t bit = 0; bit < field_bits_; ++bit) {
      if ((raw(settings[index]) >> bit & 1) != 0) word[field_of_[index] * field_bits_ + bit] = true;
    }
  }
  return word;
}

}  // namespace weft::detail
