#include "check/stream_rules.hpp"

#include <fmt/core.h>

namespace weft::detail {
namespace {

// The signal in which two states of an output differ, or null.
const char* difference(const LinkState& one, const LinkState& other) {
  if ((one.valid != 0) != (other.valid != 0)) return "valid";
  if (one.valid == 0) return nullptr;
  return one.valid != other.valid           ? "VC"
         : one.flit.last != other.flit.last ? "last"
         : one.flit.data != other.flit.data ? "data"
                                            : nullptr;
}

}  // namespace

std::optional<std::string> StreamRules::settle(Circuit& circuit, Snapshot& view) {
  opposite_.inputs = view.inputs;
  for (std::size_t node = 0; node < view.outputs.size(); ++node)
    opposite_.outputs[node].back = view.outputs[node].back != 0 ? 0 : 1;
  circuit.settle(opposite_);
  circuit.settle(view);

  for (std::size_t node = 0; node < view.outputs.size(); ++node) {
    const LinkState& output = view.outputs[node];
    if (const char* const signal = difference(output, opposite_.outputs[node])) {
      return fmt::format(
          "output {} breaks the rules of a stream: its {} changes when only the outputs' ready "
          "does, and must not depend on it",
          node, signal);
    }
    const char* const changed =
        stalled_[node].valid != 0 ? difference(output, stalled_[node]) : nullptr;
    if (changed != nullptr) {
      return fmt::format(
          "output {} breaks the rules of a stream: its {} changed while it was stalled, and must "
          "hold until the flit moves",
          node, changed);
    }
    stalled_[node].valid = 0;
    if (output.valid != 0 && output.back == 0) stalled_[node] = output;
  }
  return std::nullopt;
}

}  // namespace weft::detail
