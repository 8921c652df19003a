#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include <weft/fabric/fabric.hpp>
#include <weft/hardware/flit.hpp>

namespace weft {

/// The wires of one link in one cycle.
struct LinkState {
  VcSet valid = 0;  ///< the flit's VC, one-hot; 1 on a link without VCs; 0 if there is no flit
  VcSet back = 0;   ///< a credit, one-hot; or on a stream, 1 for `ready`
  Flit flit;        ///< means nothing unless valid
  /// On an input stream: the packet whose first flit moved in the last cycle cannot be delivered,
  /// and is dropped. This is `error_o` of the RTL.
  bool error = false;

  /// Whether the flit of a stream moves in this cycle.
  bool moves() const { return valid != 0 && back != 0; }
};

/// One end of a link, in the words that messages and waves use.
struct Place {
  std::string element;  ///< "router 5", "stage 2 switch 1", "terminal 3"
  std::string port;     ///< "x+", "upper"
};

/// What an exchange switch does in one cycle.
struct SwitchProbe {
  SwitchState state = SwitchState::straight;
  std::uint8_t drops = 0;  ///< a bit for each input whose flit is dropped
};

namespace detail {

/// The terminals whose streams are in use, so that a cycle need not visit the rest. The user
/// must bring the same snapshot to every cycle.
struct BusyStreams {
  /// From the user: every input that is valid, or was in the last cycle. Every output must be ready
  /// at all times.
  std::vector<std::uint32_t> inputs;
  /// From a circuit that sets `outputs_known`: every output that is valid.
  std::vector<std::uint32_t> outputs;
  bool outputs_known = false;
};

}  // namespace detail

/// Everything that can be seen of a fabric in one cycle.
struct Snapshot {
  /// With every link idle. Throws an InputError if the fabric is too large to run as a circuit.
  explicit Snapshot(const Fabric& fabric);

  std::vector<LinkState> inputs;   ///< by terminal; the user drives `valid` and `flit`
  std::vector<LinkState> outputs;  ///< by terminal; the user drives `back`
  /// The inner links, in the order of their senders. With routers, those are each router's ports
  /// and then the terminals, and a link is seen at its far end. With switches, they are the inputs
  /// and then each switch's upper and lower output.
  std::vector<LinkState> links;
  std::vector<SwitchProbe> switches;        ///< column by column
  std::optional<detail::BusyStreams> busy;  ///< a shortcut for weft's own drivers; leave it empty
};

/// A fabric at its pins: the SystemC model, or the RTL. A cycle is `settle` and then `clock`.
class Circuit {
 public:
  virtual ~Circuit() = default;

  /// For switches that a control word sets, while the network is empty.
  virtual void set_switches(const Settings& /*settings*/) {}

  /// Applies what the user drives on `inputs` and `outputs`, and fills in the rest of both. It
  /// may be called again in the same cycle, with other values.
  virtual void settle(Snapshot& snapshot) = 0;

  /// Fills in `links` and `switches`, after `settle`.
  virtual void probe(Snapshot& snapshot) = 0;

  /// The rising edge that ends the cycle.
  virtual void clock() = 0;
};

}  // namespace weft
