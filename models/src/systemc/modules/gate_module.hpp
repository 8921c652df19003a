#pragma once

#include <deque>
#include <vector>
#include <weft/systemc/stream_link.hpp>

#include "hardware/broadcast_gate.hpp"

namespace weft::detail {

/// Stands before a staged network with broadcast tags, and admits one broadcast at a time.
class GateModule final : public ClockedModule {
 public:
  std::deque<StreamIn> in;
  std::deque<StreamOut> out;

  /// `exits` are the network's outputs, which tell the gate when a broadcast has left.
  GateModule(const sc_core::sc_module_name& name, std::vector<const StreamOut*> exits,
             const sc_core::sc_time& period);

 private:
  bool tick(Cycle cycle) override;
  void settle() override;

  std::vector<const StreamOut*> exits_;
  BroadcastGate gate_;
};

}  // namespace weft::detail
