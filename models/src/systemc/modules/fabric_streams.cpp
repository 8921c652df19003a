#include "systemc/modules/fabric_streams.hpp"

#include <fmt/core.h>

#include <numeric>

namespace weft::detail {

FabricStreams::FabricStreams(const Fabric& fabric, const sc_core::sc_time& period,
                             const RouterMaker& make_router)
    : module_("fabric", fabric, period, make_router), extent_(fabric.hardware()) {
  module_.warn_of_dropped_packets(false);  // the snapshot tells of them
  for (std::uint32_t node = 0; node < fabric.terminals(); ++node) {
    sources_.emplace_back(fmt::format("source_{}", node), extent_, node, changed_sources_)
        .socket.bind(module_.input(Node{node}));
    module_.output(Node{node})
        .bind(sinks_.emplace_back(fmt::format("sink_{}", node), extent_, node, busy_sinks_).socket);
  }
}

void FabricStreams::drive(const Snapshot& snapshot) {
  const auto offer = [&](std::uint32_t node) {
    const LinkState& input = snapshot.inputs[node];
    sources_[node].offer(input.valid != 0 ? &input.flit : nullptr);
  };
  if (std::exchange(driven_, true) && snapshot.busy) {
    for (const std::uint32_t node : snapshot.busy->inputs) offer(node);
    return;
  }
  for (std::uint32_t node = 0; node < sources_.size(); ++node) {
    offer(node);
    sinks_[node].set_ready(snapshot.outputs[node].back != 0);
  }
}

void FabricStreams::sample(Snapshot& snapshot) {
  if (!snapshot.busy) list_all();
  for (const std::uint32_t node : changed_sources_) {
    sources_[node].listed = false;
    snapshot.inputs[node].back = sources_[node].state().back;
    snapshot.inputs[node].error = !snapshot.busy && module_.error(Node{node});
  }
  changed_sources_.clear();
  std::erase_if(busy_sinks_, [&](std::uint32_t node) {
    Listed<StreamIn>& sink = sinks_[node];
    snapshot.outputs[node].valid = sink.state().valid;
    sink.listed = sink.flit() != nullptr;
    if (sink.listed) extent_.copy(snapshot.outputs[node].flit, *sink.flit());
    return !sink.listed;
  });
  if (!snapshot.busy) return;
  snapshot.busy->outputs = busy_sinks_;
  snapshot.busy->outputs_known = true;
}

// A user who keeps no lists may bring another snapshot in each cycle.
void FabricStreams::list_all() {
  for (auto* list : {&changed_sources_, &busy_sinks_}) {
    list->resize(sources_.size());
    std::iota(list->begin(), list->end(), 0);
  }
}

}  // namespace weft::detail
