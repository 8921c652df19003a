#include "traffic/collective.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <weft/base/error.hpp>
#include <weft/base/random.hpp>

#include "traffic/collective_schedule.hpp"
#include "traffic/packet_routes.hpp"
#include "traffic/pool.hpp"
#include "traffic/ranks.hpp"

namespace weft::detail {
namespace {

constexpr std::uint64_t kMostSegments = 1U << 12;
constexpr double kMostPackets = 0x1p32;
// A rank runs this many messages ahead of each terminal, so that memory stays in proportion to
// ranks.
constexpr std::uint32_t kMessagesAhead = 32;

class CollectiveRun final : public TrafficSource {
 public:
  CollectiveRun(const Fabric& fabric, const Workload& workload)
      : fabric_(fabric),
        routes_(fabric),
        ranks_(fabric),
        random_(workload.seed),
        packet_flits_(workload.packet_flits.value_or(Workload::kDefaultPacketFlits)),
        window_(backlog_limit(fabric)),
        senders_(fabric.terminals()) {
    check_size(workload);
    const CollectiveAlgorithm algorithm = algorithm_of(workload);
    std::vector<Ranks::Ring> rings{{identity(ranks_.count()), {}}};
    if (algorithm == CollectiveAlgorithm::ring) rings = ranks_.rings();
    const std::uint32_t root = workload.has_root() ? ranks_.rank_of_root(workload.root) : 0;
    for (std::size_t i = 0; i < rings.size(); ++i) {
      const std::uint64_t flits = (workload.message_flits + i) / rings.size();
      const std::uint64_t lanes = rings[i].lanes.empty() ? ranks_.most_lanes() : 1;
      const std::uint64_t round = packet_flits_ * lanes;
      if (flits == 0) continue;
      add_part({*workload.collective, algorithm, ranks_.count(), flits,
                round * (1 + flits / round / kMostSegments)},
               std::move(rings[i]), root);
    }
    for (std::uint32_t actor = 0; actor < actors_.size(); ++actor) advance(actor);
  }

  Traits traits() const override { return {packet_flits_, true, true, false}; }

  void create(std::vector<Packet>& packets) override {
    packets.clear();
    std::size_t kept = 0;
    for (const Node terminal : busy_) {
      Sender& sender = senders_[raw(terminal)];
      if (sender.free_from <= cycle_ && sender.under_way < window_)
        send(terminal, packets.emplace_back());
      if (sender.first != kNone) busy_[kept++] = terminal;
    }
    busy_.resize(kept);
    for (const std::uint32_t actor : relieved_) advance(actor);
    relieved_.clear();
    ++cycle_;
  }

  std::uint64_t quiet_cycles() const override { return busy_.empty() ? kNever : 0; }
  void skip(std::uint64_t cycles) override { cycle_ += cycles; }

  void finish(const Packet& packet, bool /*delivered*/) override {
    --senders_[raw(packet.source)].under_way;
    Message& message = messages_[packet.cookie];
    message.unarrived -= packet.flits;
    if (message.unarrived > 0) return;
    const Message done = message;
    messages_.release(packet.cookie);
    if (done.step == CollectiveSchedule::kLast) return;
    arrived_[key(done.to, done.step)] += done.flits;
    if (actors_[done.to].step == done.step) advance(done.to);
  }

 private:
  static constexpr std::uint32_t kNone = ~0U;

  // A share of the data, with its own order of the ranks. Each rank is an actor in each part.
  struct Part {
    CollectiveSchedule schedule;
    Ranks::Ring ring;
  };
  struct Actor {
    std::uint32_t step = 0;
    std::uint32_t unsent = 0;  // messages
  };
  struct Message {
    std::uint32_t from;  // actors
    std::uint32_t to;
    std::uint32_t step;
    Node destination;
    std::uint64_t flits;
    std::uint64_t unsent = flits;
    std::uint64_t unarrived = flits;
    std::uint32_t next = kNone;  // of its terminal
  };
  // A terminal makes packets no faster than it can send them.
  struct Sender {
    std::uint32_t first = kNone;
    std::uint32_t last = kNone;
    std::uint32_t under_way = 0;
    std::uint64_t free_from = 0;
  };

  static std::uint64_t key(std::uint32_t actor, std::uint32_t step) {
    return std::uint64_t{actor} << 32 | step;
  }

  void check_size(const Workload& workload) const {
    const Collective collective = *workload.collective;
    const double ranks = ranks_.count();
    const double each = static_cast<double>(workload.message_flits) / packet_flits_;
    const double packets =
        collective == Collective::all_gather || collective == Collective::all_to_all
            ? ranks * ranks * std::max(1.0, each)
        : collective == Collective::all_reduce &&
                algorithm_of(workload) == CollectiveAlgorithm::ring
            ? 2 * ranks * std::max(ranks, each)
            : ranks * each;
    if (packets > kMostPackets) {
      throw OptionError("collective",
                        fmt::format("about {:.1e} packets are over the limit of 2^32; use fewer "
                                    "nodes or --message-flits, or more --packet-flits",
                                    packets));
    }
  }

  void add_part(const CollectiveSchedule& schedule, Ranks::Ring ring, std::uint32_t root) {
    const auto start = std::find(ring.order.begin(), ring.order.end(), root) - ring.order.begin();
    std::rotate(ring.order.begin(), ring.order.begin() + start, ring.order.end());
    if (!ring.lanes.empty())
      std::rotate(ring.lanes.begin(), ring.lanes.begin() + start, ring.lanes.end());
    parts_.push_back({schedule, std::move(ring)});
    actors_.resize(actors_.size() + ranks_.count());
  }

  void advance(std::uint32_t number) {
    Actor& actor = actors_[number];
    const Part& part = parts_[number / ranks_.count()];
    const std::uint32_t place = number % ranks_.count();
    for (; actor.unsent < kMessagesAhead * ranks_.most_lanes() &&
           part.schedule.step(place, actor.step, step_);
         ++actor.step) {
      if (step_.awaits > 0) {
        const auto found = arrived_.find(key(number, actor.step));
        if (found == arrived_.end() || found->second < step_.awaits) return;
        arrived_.erase(found);
      }
      for (const CollectiveSchedule::Send& send : step_.sends) {
        std::span lanes = ranks_.lanes(part.ring.order[place], part.ring.order[send.to]);
        if (!part.ring.lanes.empty())
          lanes = lanes.subspan(part.ring.lanes[place] % lanes.size(), 1);
        for (std::size_t i = 0; i < lanes.size(); ++i) {
          enqueue(lanes[i].source, {number, number - place + send.to, send.step,
                                    lanes[i].destination, (send.flits + i) / lanes.size()});
        }
      }
    }
  }

  void enqueue(Node terminal, const Message& message) {
    if (message.flits == 0) return;
    ++actors_[message.from].unsent;
    const std::uint32_t number = messages_.add(message);
    Sender& sender = senders_[raw(terminal)];
    if (sender.first == kNone) busy_.push_back(terminal);
    (sender.first == kNone ? sender.first : messages_[sender.last].next) = number;
    sender.last = number;
  }

  void send(Node terminal, Packet& packet) {
    Sender& sender = senders_[raw(terminal)];
    Message& message = messages_[sender.first];
    packet.id = next_id_++;
    packet.created = Cycle{cycle_};
    packet.source = terminal;
    packet.destination = message.destination;
    packet.flits = std::min<std::uint64_t>(packet_flits_, message.unsent);
    packet.cookie = sender.first;
    routes_.choose_via(packet, random_);
    ++sender.under_way;
    sender.free_from = cycle_ + packet.flits;
    message.unsent -= packet.flits;
    if (message.unsent > 0) return;
    sender.first = message.next;
    --actors_[message.from].unsent;
    relieved_.push_back(message.from);
  }

  Fabric fabric_;
  PacketRoutes routes_;
  Ranks ranks_;
  Random random_;
  std::uint32_t packet_flits_;
  std::uint32_t window_;
  std::vector<Part> parts_;
  std::vector<Actor> actors_;
  std::unordered_map<std::uint64_t, std::uint64_t> arrived_;  // flits, for steps not yet taken
  Pool<Message> messages_;
  std::vector<Sender> senders_;
  std::vector<Node> busy_;
  std::vector<std::uint32_t> relieved_;
  CollectiveSchedule::Step step_;
  std::uint64_t next_id_ = 0;
  std::uint64_t cycle_ = 0;
};

}  // namespace

CollectiveAlgorithm algorithm_of(const Workload& workload) {
  const std::vector<CollectiveAlgorithm> known = algorithms_of(workload.collective.value());
  const CollectiveAlgorithm algorithm = workload.algorithm.value_or(known.front());
  if (std::find(known.begin(), known.end(), algorithm) != known.end()) return algorithm;
  std::vector<std::string_view> names;
  names.reserve(known.size());
  for (const CollectiveAlgorithm one : known) names.push_back(to_string(one));
  throw OptionError("algorithm",
                    fmt::format("{} has no {} algorithm; use {}", to_string(*workload.collective),
                                to_string(algorithm), fmt::join(names, " or ")));
}

std::unique_ptr<TrafficSource> make_collective(const Fabric& fabric, const Workload& workload) {
  require_self_routing(fabric, "collective");
  if (fabric.hardware().on_conflict == OnConflict::drop) {
    throw OptionError("on-conflict",
                      "a collective needs every packet to arrive; use --on-conflict retry");
  }
  return std::make_unique<CollectiveRun>(fabric, workload);
}

}  // namespace weft::detail
