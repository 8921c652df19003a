#pragma once

#include <string>
#include <vector>
#include <weft/sim/circuit.hpp>
#include <weft/testbenches/pins.hpp>

// AXI4-Stream terminals: what they ask of a fabric, and their pins.
namespace weft::detail {

/// Bits of `s_axis_tid` for each terminal, unless the top module's IdWidth is changed.
inline constexpr std::uint32_t kAxisIdBits = 1;

/// Bits of a terminal's number.
inline std::uint32_t number_bits(const Fabric& fabric) {
  return std::max(1U, bits_for(fabric.terminals()));
}

/// Bits that travel below the data of each flit: TID and the source, or none without AXI4-Stream.
inline std::uint32_t sideband_bits(const Fabric& fabric) {
  return fabric.hardware().axi_stream ? number_bits(fabric) + kAxisIdBits : 0;
}

/// How TDEST becomes a tag: the source's offset, XOR a term for each bit that is set.
struct AxisRoutes {
  /// Throws an OptionError if the fabric cannot keep the promises of AXI4-Stream.
  explicit AxisRoutes(const Fabric& fabric);

  std::vector<Tag> offsets;
  std::vector<Tag> terms;
};

/// The terminal to which a source's tag leads.
Node destination_of(const Fabric& fabric, Node source, Tag tag);

/// A circuit whose outputs tell more about a flit than the model's do.
class Sideband {
 public:
  virtual ~Sideband() = default;

  /// What is wrong at an output that shows a flit from `source`; empty if nothing is.
  virtual std::string sideband_fault(Node output, Node source) const = 0;
};

/// The AXI4-Stream ports of a top module, used as StreamPins uses the plain ones.
class AxisPins {
 public:
  AxisPins(const Fabric& fabric, harness::Instance& top);

  void drive(std::size_t slot, const LinkState& input, const LinkState& output) const;
  void sample(std::size_t slot, LinkState& input, LinkState& output) const;
  std::string sideband_fault(Node output, Node source) const;

 private:
  struct Side {
    Side(harness::Instance& top, const std::string& prefix);
    Pins valid, ready, data, last, dest, id;
  };

  Fabric fabric_;
  std::uint32_t width_;
  std::uint32_t number_bits_;
  Side in_;
  Side out_;
};

}  // namespace weft::detail
