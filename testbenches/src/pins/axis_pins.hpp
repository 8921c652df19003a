#pragma once

#include <string>
#include <weft/sim/circuit.hpp>
#include <weft/testbenches/pins.hpp>

#include "pins/harness_interface.hpp"

// The pins of AXI4-Stream terminals.
namespace weft::detail {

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
  void stir(std::size_t slot) const;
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
  Pins error_;
};

}  // namespace weft::detail
