#include "sim/inspect/inspector.hpp"

#include <fmt/core.h>

#include <weft/base/bits.hpp>
#include <weft/sim/circuit.hpp>
#include <weft/sim/fast_backend.hpp>

#include "fabric/router_fabric.hpp"
#include "fabric/switch_fabric.hpp"
#include "sim/circuit/circuit_links.hpp"
#include "sim/circuit/link_names.hpp"

namespace weft::detail {

Inspector::Inspector(const Fabric& fabric, const SimOptions& options, const Backend& backend)
    : fabric_(fabric),
      mode_(fabric.has_routers() ? RouterMode::of(fabric) : RouterMode()),
      wants_links_(options.link_use),
      wants_stalls_(options.stalls),
      wanted_packet_(options.journey.value_or(kNoPacket)),
      inside_(backend.inspection()),
      sent_(link_count(fabric)),
      link_flits_(wants_links_ ? sent_.size() : 0),
      unsent_(fabric.terminals()) {
  if (inside_ == nullptr) {
    shadow_ = make_fast_backend(fabric, {Packet::kMaxFlits, {}});
    inside_ = shadow_->inspection();
  }
  if (!wants_stalls_ && !options.journey) return;
  if (fabric.has_routers()) {
    queues_.resize(std::size_t{fabric.wiring().routers()} * fabric.wiring().ports() * fabric.vcs());
    queues_before_ = queues_;
  } else {
    streams_.resize(sent_.size());
    streams_before_ = streams_;
  }
}

void Inspector::set_switches(const Settings& settings) {
  if (shadow_) shadow_->set_switches(settings);
}

void Inspector::idle(std::uint64_t cycles) {
  if (shadow_) shadow_->idle(cycles);
}

void Inspector::observe(std::uint64_t cycle, std::span<const Packet> offered,
                        const Events& events) {
  if (shadow_) shadow_->step(offered, shadow_events_);
  inside_->sent(sent_);
  for (std::size_t link = 0; link < link_flits_.size(); ++link)
    link_flits_[link] += sent_[link] != 0 ? 1 : 0;
  if (!wants_stalls_ && (wanted_packet_ == kNoPacket || (journey_ && copies_left_ == 0))) return;

  for (const Packet& packet : offered) offer(packet, cycle);
  observe_sources(cycle);
  if (wants_stalls_ || copies_left_ > 0)
    fabric_.has_routers() ? observe_routers(cycle) : observe_switches(cycle);
  if (copies_left_ == 0) return;
  for (const Delivery& delivery : events.delivered) {
    if (delivery.packet.id == wanted_packet_ && --copies_left_ == 0) journey_->delivered = cycle;
  }
  for (const Packet& packet : events.dropped) {
    if (packet.id != wanted_packet_) continue;
    copies_left_ = 0;
    journey_->dropped = true;
  }
}

std::vector<std::uint64_t> Inspector::take_link_flits() {
  std::vector<std::uint64_t> flits;
  if (!wants_links_) return flits;
  if (fabric_.has_routers()) {
    const Graph& graph = fabric_.graph();
    flits.resize(graph.channel_slots());
    graph.for_each_channel([&](Socket from, const Channel&) {
      flits[graph.channel_index(from)] = link_flits_[fabric_.wiring().endpoint(from)];
    });
  } else {
    flits.assign(link_flits_.begin() + fabric_.terminals(),
                 link_flits_.end() - fabric_.terminals());
  }
  std::fill(link_flits_.begin(), link_flits_.end(), 0);
  return flits;
}

void Inspector::offer(const Packet& packet, std::uint64_t cycle) {
  std::uint64_t& unsent = unsent_[raw(packet.source)];
  if (packet.id == wanted_packet_ && !journey_) {
    journey_ = {packet,
                packet.copies(),
                {{fmt::format("terminal {}", raw(packet.source)), "", 0, cycle, {}, {}}},
                {}};
    journey_->packet.group = nullptr;
    copies_left_ = packet.copies();
    flits_ahead_ = unsent;
  }
  unsent += packet.flits;
}

void Inspector::observe_sources(std::uint64_t cycle) {
  const std::uint32_t first = fabric_.has_routers() ? fabric_.wiring().endpoint(Node{0}) : 0;
  for (std::uint32_t terminal = 0; terminal < unsent_.size(); ++terminal) {
    if (unsent_[terminal] > 0)
      sent_[first + terminal] != 0 ? --unsent_[terminal] : ++stalls_.source;
  }
  if (copies_left_ == 0 || journey_->stops[0].left) return;
  const std::uint32_t link = first + raw(journey_->packet.source);
  if (flits_ahead_ > 0) {
    flits_ahead_ -= sent_[link] != 0 ? 1 : 0;
  } else if (sent_[link] != 0) {
    journey_->stops[0].left = departures_[link] = cycle;
  } else {
    ++journey_->stops[0].stalls.source;
  }
}

void Inspector::observe_routers(std::uint64_t cycle) {
  std::swap(queues_, queues_before_);
  inside_->queues(queues_);
  for (std::size_t queue = 0; wants_stalls_ && queue < queues_.size(); ++queue) {
    if (queues_[queue].unread > 0 && !moved(queue)) ++(stalls_.*router_cause(queue));
  }
  if (copies_left_ == 0) return;
  const Wiring& wiring = fabric_.wiring();
  for (const auto& [queue, number] : stops_) {
    const QueueProbe& before = queues_before_[queue];
    PacketJourney::Stop& stop = journey_->stops[number];
    if (before.head != wanted_packet_ || before.held.vcs != 0) continue;
    if (moved(queue)) {
      const Socket output{wiring.node_at(queue / fabric_.vcs()), before.route.first.port};
      stop.left = departures_[departure_key(wiring.endpoint(output))] = cycle;
    } else if (queues_[queue].unread > 0) {
      ++(stop.stalls.*router_cause(queue));
    }
  }
  // A head is in the first router's queue before it leaves its source.
  if (!journey_->stops[0].left) return;
  for (std::size_t queue = 0; queue < queues_.size(); ++queue) {
    if (queues_[queue].head == wanted_packet_ && !stops_.contains(queue)) follow_into(queue);
  }
}

// An adaptive head does not tell which output it took, but takes only one.
std::uint32_t Inspector::departure_key(std::uint32_t endpoint) const {
  const Wiring& wiring = fabric_.wiring();
  return mode_.adaptive && !wiring.is_terminal(endpoint) ? endpoint - raw(wiring.port_at(endpoint))
                                                         : endpoint;
}

void Inspector::follow_into(std::size_t queue) {
  const Wiring& wiring = fabric_.wiring();
  const std::uint32_t link = wiring.upstream(queue / fabric_.vcs());
  const Place place = receiver_of(fabric_, link);
  stops_[queue] = journey_->stops.size();
  journey_->stops.push_back({place.element,
                             place.port,
                             static_cast<std::uint32_t>(queue % fabric_.vcs()),
                             departures_.at(departure_key(link)) + wiring.link_cycles(link),
                             {},
                             {}});
}

// The flits of a multicast stay in their queue until its last copy.
bool Inspector::moved(std::size_t queue) const {
  const QueueProbe& now = queues_[queue];
  const QueueProbe& before = queues_before_[queue];
  if (now.freed || !mode_.multicast) return now.freed;
  return now.occupancy - now.unread != before.occupancy - before.unread ||
         (now.head != kNoPacket && now.head == before.head &&
          now.route.first != before.route.first);
}

Inspector::Output Inspector::output_of(std::size_t queue, Port port) const {
  const Wiring& wiring = fabric_.wiring();
  const std::uint32_t vcs = fabric_.vcs();
  const std::size_t endpoint = wiring.endpoint({wiring.node_at(queue / vcs), port});
  Output output;
  for (std::uint32_t vc = 0; vc < vcs; ++vc) {
    const std::uint32_t spent = queues_[endpoint * vcs + vc].spent - bit_at(sent_[endpoint], vc);
    output.with_credit |= spent < mode_.depth ? 1U << vc : 0;
    output.empty |= spent == 0 ? 1U << vc : 0;
    output.free |= queues_before_[endpoint * vcs + vc].busy ? 0 : 1U << vc;
    output.spent += spent;
  }
  return output;
}

// The first of the rules for a request (docs/timing.md) that the front flit fails.
Inspector::Cause Inspector::router_cause(std::size_t queue) const {
  const QueueProbe& state = queues_[queue];
  if (state.held.vcs != 0) {
    return (output_of(queue, state.held.port).with_credit & state.held.vcs) != 0
               ? &Stalls::arbitration
               : &Stalls::credit;
  }
  if (queues_before_[queue].waited < mode_.head_delay) return &Stalls::head_delay;
  Hop hop = state.route.first;
  Output output = output_of(queue, hop.port);
  if (mode_.adaptive) {
    const Output second = output_of(queue, state.route.second.port);
    const std::uint32_t cost = !mode_.weighs_detour ? second.spent
                               : hop.port == state.route.second.port
                                   ? mode_.depth / 2
                                   : 2 * second.spent + RouterMode::kDetourMargin;
    if (output.spent > cost) std::tie(hop, output) = std::pair(state.route.second, second);
    if (mode_.has_escape && (hop.vcs & output.empty & output.free) == 0) {
      hop = state.route.escape;
      output = output_of(queue, hop.port);
    }
  }
  if ((hop.vcs & output.free) == 0) return &Stalls::vc;
  return (hop.vcs & output.free & output.with_credit) != 0 ? &Stalls::arbitration : &Stalls::credit;
}

void Inspector::observe_switches(std::uint64_t cycle) {
  std::swap(streams_, streams_before_);
  inside_->streams(streams_);
  const StagedNetwork& network = fabric_.staged();
  const std::uint32_t ports = network.ports();
  for (std::uint32_t column = 0; column < network.columns(); ++column) {
    const bool registered = column > 0 && fabric_.hardware().stage_registers;
    for (std::uint32_t from = 0; from < ports; ++from) {
      const std::size_t link = std::size_t{column} * ports + from;
      const StreamProbe& flit = (registered ? streams_before_ : streams_)[link];
      if (flit.packet == kNoPacket) continue;
      const Cause cause = sent_[link] != 0 ? nullptr
                          : lost_switch(column, network.links(column)[from], flit)
                              ? &Stalls::arbitration
                              : &Stalls::credit;
      if (cause != nullptr) ++(stalls_.*cause);
      if (flit.packet != wanted_packet_ || copies_left_ == 0) continue;
      const auto [known, is_new] = stops_.try_emplace(link, journey_->stops.size());
      if (is_new) {
        const Place place = receiver_of(fabric_, link);
        journey_->stops.push_back({place.element, place.port, 0, cycle, {}, {}});
      }
      PacketJourney::Stop& stop = journey_->stops[known->second];
      if (stop.left) continue;
      cause != nullptr ? void(++(stop.stalls.*cause)) : void(stop.left = cycle);
    }
  }
}

bool Inspector::lost_switch(std::uint32_t column, std::uint32_t input,
                            const StreamProbe& flit) const {
  if (!fabric_.self_routing()) return false;
  const std::uint32_t stage = fabric_.staged().stage_number(column);
  const std::uint32_t wanted =
      bit_at(flit.tag, stage) ^ (fabric_.tag_kind() == TagKind::exclusive_or ? input % 2 : 0);
  const StreamProbe* const outputs =
      &streams_[std::size_t{column + 1} * fabric_.terminals() + (input & ~1U)];
  return outputs[wanted].winner != input % 2 ||
         (bit_at(flit.mask, stage) != 0 && outputs[1 - wanted].winner != input % 2);
}

}  // namespace weft::detail
