#include "sim/inspect/inspector.hpp"

#include <fmt/core.h>

#include <weft/sim/fast_backend.hpp>

#include "sim/circuit/circuit_links.hpp"

namespace weft::detail {

namespace {

std::unique_ptr<ElementWatcher> watcher_of(const Fabric& fabric) {
  const auto routers = as_routers(fabric);
  return routers ? watch_routers(*routers) : watch_switches(SwitchFabric(fabric));
}

}  // namespace

Inspector::Inspector(const Fabric& fabric, const SimOptions& options, const Backend& backend)
    : wants_links_(options.link_use),
      watcher_(watcher_of(fabric)),
      inside_(backend.inspection()),
      sent_(link_count(fabric)),
      link_flits_(wants_links_ ? sent_.size() : 0),
      unsent_(fabric.terminals()) {
  findings_.wants_stalls = options.stalls;
  findings_.wanted_packet = options.journey.value_or(kNoPacket);
  if (inside_ == nullptr) {
    shadow_ = make_fast_backend(fabric, {Packet::kMaxFlits, {}});
    inside_ = shadow_->inspection();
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
  if (!findings_.wants_stalls &&
      (findings_.wanted_packet == kNoPacket || (findings_.journey && findings_.copies_left == 0)))
    return;

  for (const Packet& packet : offered) offer(packet, cycle);
  observe_sources(cycle);
  if (findings_.wants_stalls || findings_.copies_left > 0)
    watcher_->observe(cycle, *inside_, sent_, findings_);
  if (findings_.copies_left == 0) return;
  for (const Delivery& delivery : events.delivered) {
    if (delivery.packet.id == findings_.wanted_packet && --findings_.copies_left == 0)
      findings_.journey->delivered = cycle;
  }
  for (const Packet& packet : events.dropped) {
    if (packet.id != findings_.wanted_packet) continue;
    findings_.copies_left = 0;
    findings_.journey->dropped = true;
  }
}

std::vector<std::uint64_t> Inspector::take_link_flits() {
  if (!wants_links_) return {};
  std::vector<std::uint64_t> flits = watcher_->between_elements(link_flits_);
  std::fill(link_flits_.begin(), link_flits_.end(), 0);
  return flits;
}

void Inspector::offer(const Packet& packet, std::uint64_t cycle) {
  std::uint64_t& unsent = unsent_[raw(packet.source)];
  if (packet.id == findings_.wanted_packet && !findings_.journey) {
    findings_.journey = {packet,
                         packet.copies(),
                         {{fmt::format("terminal {}", raw(packet.source)), "", 0, cycle, {}, {}}},
                         {}};
    findings_.journey->packet.group = nullptr;
    findings_.copies_left = packet.copies();
    flits_ahead_ = unsent;
  }
  unsent += packet.flits;
}

void Inspector::observe_sources(std::uint64_t cycle) {
  const std::uint32_t first = watcher_->first_source_link();
  for (std::uint32_t terminal = 0; terminal < unsent_.size(); ++terminal) {
    if (unsent_[terminal] > 0)
      sent_[first + terminal] != 0 ? --unsent_[terminal] : ++findings_.stalls.source;
  }
  if (findings_.copies_left == 0 || findings_.journey->stops[0].left) return;
  const std::uint32_t link = first + raw(findings_.journey->packet.source);
  if (flits_ahead_ > 0) {
    flits_ahead_ -= sent_[link] != 0 ? 1 : 0;
  } else if (sent_[link] != 0) {
    findings_.journey->stops[0].left = cycle;
  } else {
    ++findings_.journey->stops[0].stalls.source;
  }
}

}  // namespace weft::detail
