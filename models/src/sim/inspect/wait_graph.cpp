#include "sim/inspect/wait_graph.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "fabric/router_fabric.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t kNobody = ~std::size_t{0};

class WaitGraph {
 public:
  WaitGraph(const Fabric& fabric, const std::vector<QueueState>& queues)
      : fabric_(fabric),
        wiring_(fabric.wiring()),
        vcs_(fabric.vcs()),
        queues_(queues),
        holder_(queues.size(), kNobody) {
    for (std::size_t queue = 0; queue < queues.size(); ++queue) {
      const Hop held = queues[queue].held;
      if (held.vcs != 0) holder_[output_vc(queue, held.port, std::countr_zero(held.vcs))] = queue;
    }
  }

  // Assumes that every queue with a flit is stuck, and clears those that could move if others did.
  std::vector<std::string> find_ring() {
    std::vector<std::size_t> suspects;
    for (std::size_t queue = 0; queue < queues_.size(); ++queue) {
      if (queues_[queue].unread > 0) suspects.push_back(queue);
    }
    waits_for_.assign(queues_.size(), kNobody);
    for (const std::size_t queue : suspects) waits_for_[queue] = queue;
    while (std::erase_if(suspects, [&](std::size_t queue) {
             return (waits_for_[queue] = blocker_of(queue)) == kNobody;
           }) > 0) {
    }
    if (suspects.empty()) return {};

    std::size_t start = suspects.front();
    for (std::size_t step = 0; step < suspects.size(); ++step) start = waits_for_[start];
    std::vector<std::string> ring;
    for (std::size_t queue = start; ring.empty() || queue != start; queue = waits_for_[queue]) {
      const bool same_router =
          wiring_.node_at(queue / vcs_) == wiring_.node_at(waits_for_[queue] / vcs_);
      ring.push_back(fmt::format("{} waits for {} {}", name(queue),
                                 same_router ? "an output VC held by" : "room in",
                                 name(waits_for_[queue])));
    }
    return ring;
  }

 private:
  std::size_t output_vc(std::size_t queue, Port port, std::size_t vc) const {
    return std::size_t{wiring_.endpoint({wiring_.node_at(queue / vcs_), port})} * vcs_ + vc;
  }

  bool is_stuck(std::size_t queue) const {
    return queue != kNobody && waits_for_[queue] != kNobody;
  }

  // One stuck queue that it waits for, if each of its ways on is blocked by one.
  std::size_t blocker_of(std::size_t queue) const {
    const QueueState& state = queues_[queue];
    const bool is_head = state.held.vcs == 0;
    const bool has_escape = fabric_.navigator().traits().escape_vcs != 0;
    const std::array<Hop, 3> hops =
        is_head ? std::array{state.route.first, state.route.second, state.route.escape}
                : std::array{state.held, Hop{}, Hop{}};
    std::size_t blocker = kNobody;
    for (std::size_t option = 0; option < hops.size(); ++option) {
      for (VcSet vcs = hops[option].vcs; vcs != 0; vcs &= vcs - 1) {
        const std::size_t output = output_vc(queue, hops[option].port, std::countr_zero(vcs));
        const std::uint32_t to = wiring_.downstream(output / vcs_);
        const std::size_t next = to == Wiring::kNone || wiring_.is_terminal(to)
                                     ? kNobody
                                     : std::size_t{to} * vcs_ + output % vcs_;
        const bool needs_empty = is_head && has_escape && option < 2;
        if (is_head && is_stuck(holder_[output])) {
          blocker = holder_[output];
        } else if (is_stuck(next) &&
                   (needs_empty || queues_[next].occupancy == fabric_.hardware().depth)) {
          blocker = next;
        } else {
          return kNobody;
        }
      }
    }
    return blocker;
  }

  std::string name(std::size_t queue) const {
    const Socket socket{wiring_.node_at(queue / vcs_), wiring_.port_at(queue / vcs_)};
    return fmt::format("router {} input {} VC {}", raw(socket.router), fabric_.port_name(socket),
                       queue % vcs_);
  }

  const Fabric& fabric_;
  const Wiring& wiring_;
  std::size_t vcs_;
  const std::vector<QueueState>& queues_;
  std::vector<std::size_t> holder_;  // of each output VC
  std::vector<std::size_t> waits_for_;
};

}  // namespace

std::vector<std::string> find_deadlock(const Fabric& fabric,
                                       const std::vector<QueueState>& queues) {
  return WaitGraph(fabric, queues).find_ring();
}

}  // namespace weft::detail
