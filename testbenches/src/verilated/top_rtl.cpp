#include "verilated/top_rtl.hpp"

#include "fabric/switch_fabric.hpp"
#include "sim/circuit/circuit_links.hpp"

namespace weft::detail {

TopRtl::TopRtl(const Fabric& fabric, const RtlOptions& options, const VerilatorUnit& unit,
               const std::vector<SourceFile>& benches)
    : VerilatedCircuit(options, {unit}, benches),
      fabric_(fabric),
      top_(instantiate(0, "top")),
      streams_(top_.port(std::string(kAxisIn) + "tvalid") != nullptr
                   ? Streams(AxisPins(fabric, top_))
                   : StreamPins(fabric, top_)),
      control_(top_, "control_i") {
  for (std::size_t node = 0; node < fabric.terminals(); ++node)
    std::visit([&](const auto& streams) { streams.drive(node, {}, {}); }, streams_);
  if (has_control_word(fabric)) set_switches(Settings(SwitchFabric(fabric).staged().switches()));
  reset();
}

void TopRtl::set_switches(const Settings& settings) {
  const ControlWord word = SwitchFabric(fabric_).control_map().pack(settings);
  control_.set_each(word, word.size());
}

void TopRtl::settle(Snapshot& snapshot) {
  const bool is_new_cycle = begin_cycle();
  std::visit(
      [&](const auto& streams) {
        for (std::size_t node = 0; node < snapshot.inputs.size(); ++node) {
          if (is_new_cycle && snapshot.inputs[node].valid == 0) streams.stir(node);
          streams.drive(node, snapshot.inputs[node], snapshot.outputs[node]);
        }
        top_.eval();
        for (std::size_t node = 0; node < snapshot.inputs.size(); ++node)
          streams.sample(node, snapshot.inputs[node], snapshot.outputs[node]);
      },
      streams_);
}

std::string TopRtl::sideband_fault(Node output, Node source) const {
  const auto* const axis = std::get_if<AxisPins>(&streams_);
  return axis != nullptr ? axis->sideband_fault(output, source) : "";
}

}  // namespace weft::detail
