#include "pins/axis_pins.hpp"

#include <fmt/core.h>

#include <weft/base/random.hpp>

#include "emit/axi_stream.hpp"
#include "fabric/switch_fabric.hpp"

namespace weft::detail {
namespace {

// Any TID would do that stays the same within a packet and differs between flows.
std::uint64_t id_of(Node source, Node destination) {
  return mix(std::uint64_t{raw(source)} << 32 | raw(destination)) & low_bits(kAxisIdBits);
}

}  // namespace

Node destination_of(const Fabric& fabric, Node source, Tag tag) {
  if (fabric.has_routers()) return Node{static_cast<std::uint32_t>(tag)};
  const SwitchFabric switches(fabric);
  return reached_by(switches.staged(), switches.tag_kind(), source, tag, 0)[0];
}

AxisPins::Side::Side(harness::Instance& top, const std::string& prefix)
    : valid(top, prefix + "tvalid"),
      ready(top, prefix + "tready"),
      data(top, prefix + "tdata"),
      last(top, prefix + "tlast"),
      dest(top, prefix + "tdest"),
      id(top, prefix + "tid") {}

AxisPins::AxisPins(const Fabric& fabric, harness::Instance& top)
    : fabric_(fabric),
      width_(fabric.hardware().width),
      number_bits_(number_bits(fabric)),
      in_(top, kAxisIn),
      out_(top, kAxisOut),
      error_(top, "error_o") {}

void AxisPins::drive(std::size_t slot, const LinkState& input, const LinkState& output) const {
  (out_.ready + slot).set(output.back);
  (in_.valid + slot).set(input.valid);
  if (input.valid == 0) return;
  const auto source = static_cast<Node>(slot);
  const Node destination = destination_of(fabric_, source, input.flit.tag);
  (in_.last + slot).set(input.flit.last ? 1 : 0);
  (in_.dest + slot * number_bits_).set(raw(destination), number_bits_);
  (in_.id + slot * kAxisIdBits).set(id_of(source, destination), kAxisIdBits);
  (in_.data + slot * width_).set(input.flit.data, width_);
}

void AxisPins::stir(std::size_t slot) const {
  for (const Pins pin : {in_.last + slot, in_.id + slot * kAxisIdBits, in_.data + slot * width_})
    pin.set(pin.get() ^ 1);
}

void AxisPins::sample(std::size_t slot, LinkState& input, LinkState& output) const {
  input.back = static_cast<VcSet>((in_.ready + slot).get());
  input.error = (error_ + slot).get() != 0;
  output.valid = static_cast<VcSet>((out_.valid + slot).get());
  if (output.valid == 0) return;
  output.flit.last = (out_.last + slot).get() != 0;
  (out_.data + slot * width_).get(output.flit.data, width_);
}

std::string AxisPins::sideband_fault(Node output, Node source) const {
  const std::uint32_t id_bits = number_bits_ + kAxisIdBits;
  const std::uint64_t id = (out_.id + raw(output) * id_bits).get(id_bits);
  const std::uint64_t dest = (out_.dest + raw(output) * number_bits_).get(number_bits_);
  const std::uint64_t right_id = raw(source) << kAxisIdBits | id_of(source, output);
  if (id == right_id && dest == raw(output)) return {};
  return fmt::format(
      "output {0} gives TID {1} and TDEST {2} for a flit from {3}, in place of {4} and {0}",
      raw(output), id, dest, raw(source), right_id);
}

}  // namespace weft::detail
