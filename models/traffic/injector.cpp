#include <algorithm>
#include <cmath>
#include <weft/base/error.hpp>
#include <weft/traffic/injector.hpp>

namespace weft {
namespace {

// Longer than any run, and small enough to add without overflow.
constexpr double kNever = 0x1p62;
constexpr std::uint32_t kGroupsInClass = 256;

}  // namespace

Injector::Injector(const Fabric& fabric, const Workload& workload,
                   std::shared_ptr<const Pattern> pattern)
    : fabric_(fabric),
      pattern_(std::move(pattern)),
      random_(workload.seed),
      terminals_(fabric.terminals()),
      flits_(workload.packet_flits.value_or(Workload::kDefaultPacketFlits)) {
  workload.check();
  const Hardware& hardware = fabric.hardware();
  if (hardware.broadcast || hardware.multicast)
    broadcast_share_ = workload.broadcast_share.value_or(Workload::kDefaultBroadcastShare);
  if (hardware.multicast && broadcast_share_ > 0) {
    if (workload.packet_flits > hardware.depth) {
      throw OptionError(
          "packet-flits",
          fmt::format(
              "a multicast must fit in one queue of {} flits; use shorter packets, or more --depth",
              hardware.depth));
    }
    flits_ = std::min(flits_, hardware.depth);
    draw_groups();
  }
  plain_ = broadcast_share_ == 0 &&
           (!fabric.has_routers() ||
            (!fabric.navigator().has_context() && !fabric.navigator().traits().partial));
  set_load(workload.load.value_or(Workload::kDefaultLoad));
}

// One group in eight is a broadcast, and the others have any share of the working nodes.
void Injector::draw_groups() {
  const std::uint32_t classes = fabric_.hardware().classes;
  groups_ = std::make_shared<std::vector<NodeSet>>(kGroupsInClass * classes);
  for (std::uint32_t group = 0; group < groups_->size(); ++group) {
    const double share = group / classes % 8 == 0 ? 1 : random_.unit();
    for (std::uint32_t terminal = group % classes; terminal < terminals_; terminal += classes) {
      (*groups_)[group][terminal] =
          random_.chance(share) && fabric_.reaches(Node{terminal}, Node{terminal});
    }
  }
}

void Injector::set_load(double load) {
  gap_scale_ = load > 0 ? 1 / std::log1p(-load / flits_ / fabric_.hardware().classes) : 0;
  next_slot_ = load > 0 ? gap() : static_cast<std::uint64_t>(kNever);
}

std::uint64_t Injector::gap() {
  return static_cast<std::int64_t>(std::min(kNever, std::log(random_.unit()) * gap_scale_));
}

void Injector::create(std::vector<Packet>& packets) {
  packets.clear();
  for (; next_slot_ < terminals_; next_slot_ += 1 + gap()) {
    Packet& packet = packets.emplace_back();
    packet.id = next_id_++;
    packet.created = Cycle{cycle_};
    packet.source = Node{static_cast<std::uint32_t>(next_slot_)};
    packet.flits = flits_;
    if (plain_) {
      packet.destination = pattern_->destination(packet.source, random_);
    } else if (!complete(packet)) {
      packets.pop_back();
    }
  }
  next_slot_ -= terminals_;
  ++cycle_;
}

// Returns whether the packet has a route.
bool Injector::complete(Packet& packet) {
  const std::uint32_t classes = fabric_.hardware().classes;
  const std::uint32_t own_class = raw(packet.source) % classes;
  packet.destination =
      Node{raw(pattern_->destination(Node{raw(packet.source) / classes}, random_)) * classes +
           own_class};
  const bool to_many = broadcast_share_ > 0 && random_.chance(broadcast_share_);
  if (!fabric_.has_routers()) {
    if (to_many) packet.mask = 1 + random_.below(fabric_.staged().broadcast_stages());
    return true;
  }
  if (to_many) {
    const NodeSet& group = (*groups_)[random_.below(kGroupsInClass) * classes + own_class];
    if (group.any()) packet.group = &group;
  }
  const Navigator& navigator = fabric_.navigator();
  if (navigator.vias() > 1) packet.via = Node{random_.below(navigator.vias())};
  if (navigator.traits().partial && navigator.vias() > 1 &&
      !(fabric_.reaches(packet.source, packet.via) &&
        fabric_.reaches(packet.via, packet.destination))) {
    packet.via = packet.source;
  }
  return has_route(fabric_, packet);
}

}  // namespace weft
