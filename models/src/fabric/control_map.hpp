#pragma once

#include <cstdint>
#include <optional>
#include <vector>
#include <weft/fabric/hardware.hpp>
#include <weft/topology/staged.hpp>

namespace weft::detail {

/// The bits of a control word, least significant first.
using ControlWord = std::vector<bool>;

/// Which field of the control word sets each switch. Fields run from stage 0 up, and within a stage
/// from switch 0 up. A field of one bit chooses exchange; one of two bits is a SwitchState.
class ControlMap {
 public:
  /// A self-routing network gets the map of control by switch, which can express any settings.
  ControlMap(const StagedNetwork& network, Control control);

  std::uint32_t field_bits() const { return field_bits_; }
  std::uint32_t fields() const { return fields_; }
  std::uint32_t word_bits() const { return fields_ * field_bits_; }
  std::uint32_t field_of(std::size_t switch_index) const { return field_of_[switch_index]; }

  Settings expand(const ControlWord& word) const;

  /// The word that gives these settings. A shared bit is 1 if any of its switches exchanges.
  ControlWord pack(const Settings& settings) const;

 private:
  std::uint32_t field_bits_;
  std::uint32_t fields_ = 0;
  std::vector<std::uint32_t> field_of_;
};

}  // namespace weft::detail
