#include "pins/axi_stream.hpp"

#include <fmt/core.h>

#include <weft/base/error.hpp>
#include <weft/base/random.hpp>

#include "fabric/router_fabric.hpp"
#include "fabric/switch_fabric.hpp"

namespace weft::detail {
namespace {

constexpr std::uint32_t kMaxTerminals = 4096;

std::string obstacle(const Fabric& fabric) {
  const Hardware& hardware = fabric.hardware();
  if (fabric.terminals() > kMaxTerminals) {
    return fmt::format("{} terminals are over the limit of {}; use a smaller network",
                       fabric.terminals(), kMaxTerminals);
  }
  if (hardware.width % 8 != 0) return "TDATA has whole bytes; use a --width that 8 divides";
  if (hardware.broadcast || hardware.multicast)
    return "TDEST names one destination; leave out --broadcast and --multicast";
  if (!fabric.self_routing()) return "TDEST must pick the route; use --control self";
  if (hardware.on_conflict == OnConflict::drop)
    return "AXI4-Stream loses no transfer; use --on-conflict retry";
  if (fabric.keeps_order()) return {};
  const Navigator& navigator = fabric.navigator();
  const bool has_spare_vcs = !navigator.adaptive() && navigator.vias() == 1 &&
                             navigator.vcs_needed() != 0 && navigator.vcs_needed() < fabric.vcs();
  return "AXI4-Stream keeps order, and here packets can overtake each other; " +
         (has_spare_vcs ? fmt::format("use --vcs {}", navigator.vcs_needed())
                        : "use a routing that has one route and one VC for each pair");
}

// Any TID would do that stays the same within a packet and differs between flows.
std::uint64_t id_of(Node source, Node destination) {
  return mix(std::uint64_t{raw(source)} << 32 | raw(destination)) & low_bits(kAxisIdBits);
}

}  // namespace

AxisRoutes::AxisRoutes(const Fabric& fabric) {
  if (const std::string cause = obstacle(fabric); !cause.empty())
    throw OptionError("axi-stream", cause);
  for (std::uint32_t source = 0; source < fabric.terminals(); ++source)
    offsets.push_back(fabric.tag(Node{source}, Node{0}));
  for (std::uint32_t bit = 0; bit < number_bits(fabric); ++bit)
    terms.push_back(fabric.tag(Node{0}, Node{1U << bit}) ^ offsets[0]);
  if (fabric.has_routers()) return;

  std::vector<Tag> sums(fabric.terminals());
  for (std::uint32_t to = 1; to < sums.size(); ++to)
    sums[to] = sums[to & (to - 1)] ^ terms[std::countr_zero(to)];
  for (std::uint32_t source = 0; source < sums.size(); ++source) {
    for (std::uint32_t to = 0; to < sums.size(); ++to) {
      if (fabric.tag(Node{source}, Node{to}) == (offsets[source] ^ sums[to])) continue;
      throw OptionError("axi-stream",
                        "in this wiring, tags do not follow from TDEST by XOR gates; add "
                        "--element router, whose routers have tables");
    }
  }
}

Node destination_of(const Fabric& fabric, Node source, Tag tag) {
  return fabric.has_routers() ? Node{static_cast<std::uint32_t>(tag)}
                              : reached_by(fabric.staged(), fabric.tag_kind(), source, tag, 0)[0];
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
      in_(top, "s_axis_"),
      out_(top, "m_axis_") {}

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

void AxisPins::sample(std::size_t slot, LinkState& input, LinkState& output) const {
  input.back = static_cast<VcSet>((in_.ready + slot).get());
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
