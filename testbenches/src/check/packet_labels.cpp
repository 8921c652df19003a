#include "check/packet_labels.hpp"

#include <algorithm>

namespace weft::detail {

PacketLabels::PacketLabels(const Fabric& fabric, const Scoreboard& scoreboard)
    : scoreboard_(scoreboard),
      room_(std::uint64_t{1} << (std::min(fabric.hardware().width, 32U) - 1)),
      arrivals_(std::size_t{fabric.terminals()} * Hardware::kMaxVcs) {}

std::uint64_t PacketLabels::free_id(std::uint64_t id) const {
  while (starting_with(label(id)) != 0) ++id;
  return id;
}

void PacketLabels::add(Handle handle) {
  labels_.resize(scoreboard_.packets().handles());
  const auto earlier = packets_.find(labels_[handle]);
  if (earlier != packets_.end() && earlier->second == handle) packets_.erase(earlier);
  labels_[handle] = label(scoreboard_.packets()[handle].id);
  packets_[labels_[handle]] = handle;
}

Handle PacketLabels::recognise(Node output, Vc vc, const Flit& flit) {
  Arrival& arrival = arrivals_[raw(output) * Hardware::kMaxVcs + raw(vc)];
  Payload expected{};
  if (arrival.packet != 0) scoreboard_.payload(arrival.packet, arrival.flits, expected);
  Handle packet = arrival.packet;
  // A flit that does not continue its packet may be the head of another, which cuts in.
  if (packet == 0 || flit.data != expected) {
    if (const Handle other = starting_with(flit.data[0])) packet = other;
  }
  arrival = flit.last ? Arrival{} : Arrival{packet, arrival.flits + 1};
  return packet;
}

std::uint64_t PacketLabels::label(std::uint64_t id) const {
  Payload data{};
  scoreboard_.payload_of_id(id, 0, data);
  return data[0];
}

Handle PacketLabels::starting_with(std::uint64_t label) const {
  const auto found = packets_.find(label);
  return found != packets_.end() && scoreboard_.packets().holds(found->second) ? found->second : 0;
}

}  // namespace weft::detail
