#include <fmt/core.h>

#include <weft/systemc/fabric_streams.hpp>

namespace weft {

FabricStreams::FabricStreams(const Fabric& fabric, const sc_core::sc_time& period,
                             const RouterMaker& make_router)
    : module_("fabric", fabric, period, make_router), extent_(fabric.hardware()) {
  for (std::uint32_t node = 0; node < fabric.terminals(); ++node) {
    sources_.emplace_back(fmt::format("source_{}", node).c_str(), nullptr, extent_)
        .socket.bind(module_.input(Node{node}));
    module_.output(Node{node})
        .bind(sinks_.emplace_back(fmt::format("sink_{}", node).c_str(), nullptr, extent_).socket);
  }
}

void FabricStreams::drive(const Snapshot& snapshot) {
  const LinkState* input = snapshot.inputs.data();
  for (StreamOut& source : sources_) {
    source.offer(input->valid != 0 ? &input->flit : nullptr);
    ++input;
  }
  const LinkState* output = snapshot.outputs.data();
  for (StreamIn& sink : sinks_) sink.set_ready((output++)->back != 0);
}

void FabricStreams::sample(Snapshot& snapshot) const {
  LinkState* input = snapshot.inputs.data();
  for (const StreamOut& source : sources_) (input++)->back = source.state().back;
  LinkState* output = snapshot.outputs.data();
  for (const StreamIn& sink : sinks_) {
    output->valid = sink.state().valid;
    if (output->valid != 0) extent_.copy(output->flit, sink.state().flit);
    ++output;
  }
}

}  // namespace weft
