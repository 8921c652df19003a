#pragma once

#include <optional>
#include <string>
#include <vector>
#include <weft/sim/circuit.hpp>

namespace weft::detail {

/// Checks, where there is no model to compare with, that a circuit's outputs are streams: `valid`
/// and the flit do not depend on `ready`, and stay as they are until the flit moves.
class StreamRules {
 public:
  explicit StreamRules(const Fabric& fabric) : opposite_(fabric), stalled_(fabric.terminals()) {}

  /// Settles the circuit into `view`, after a try with every `ready` the other way round. Returns
  /// the first rule that is broken. Call it once in every cycle.
  std::optional<std::string> settle(Circuit& circuit, Snapshot& view);

 private:
  Snapshot opposite_;
  std::vector<LinkState> stalled_;  // what each output showed in the last cycle, unless it moved
};

}  // namespace weft::detail
