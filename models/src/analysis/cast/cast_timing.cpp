// From a tree to the steps in which its sends happen.
#include <algorithm>

#include "analysis/cast/cast_parts.hpp"

namespace weft::detail::cast {
namespace {

// The branches of a tree that lead to targets, from the source on, with the children of a router
// side by side.
class Branches {
 public:
  struct Branch {
    CastSend send;  // its step is its depth
    std::uint32_t first_child = 0;
    std::uint32_t children = 0;
    std::uint32_t height = 0;
    std::uint32_t targets = 0;
  };

  Branches(const Problem& problem, const Tree& tree) : all_{{{0, {}, problem.source}}} {
    std::vector<bool> needed(tree.size());
    for (const Node target : problem.targets) {
      for (Node router = target; router != problem.source && !needed[raw(router)];
           router = tree[raw(router)].router)
        needed[raw(router)] = true;
    }
    for (std::size_t index = 0; index < all_.size(); ++index) {
      const CastSend arrival = all_[index].send;
      all_[index].first_child = all_.size();
      std::uint32_t port = 0;
      for (const Channel& channel : problem.graph.channels(arrival.to)) {
        const Socket from{arrival.to, Port{port++}};
        if (channel.connected() && needed[raw(channel.to)] &&
            tree[raw(channel.to)].router == from.router &&
            tree[raw(channel.to)].port == from.port) {
          all_.push_back({{arrival.step + 1, from, channel.to}});
        }
      }
      all_[index].children = all_.size() - all_[index].first_child;
    }
    for (std::size_t index = all_.size(); index-- > 0;) {
      Branch& branch = all_[index];
      branch.targets = problem.is_target[raw(branch.send.to)] ? 1 : 0;
      for (const Branch& child : children(branch)) {
        branch.height = std::max(branch.height, child.height + 1);
        branch.targets += child.targets;
      }
    }
  }

  const Branch& root() const { return all_[0]; }
  std::span<const Branch> children(const Branch& branch) const {
    return std::span(all_).subspan(branch.first_child, branch.children);
  }

  Sends at_once() const {
    Sends sends;
    for (const Branch& branch : std::span(all_).subspan(1)) sends.push_back(branch.send);
    return sends;
  }

 private:
  std::vector<Branch> all_;
};

// The sends that wait for one direction to have its turn.
struct Queue {
  std::uint32_t port = 0;
  std::vector<const Branches::Branch*> branches{};
  std::int64_t height = 0;
  std::int64_t targets = 0;
};

template <typename Urgency>
Sends in_turns(const Problem& problem, const Branches& branches, Urgency urgency) {
  std::vector<Queue> queues(problem.graph.ports());
  const auto open = [&](const Branches::Branch& parent) {
    for (const Branches::Branch& child : branches.children(parent)) {
      Queue& queue = queues[raw(child.send.from.port)];
      queue.port = raw(child.send.from.port);
      queue.branches.push_back(&child);
      queue.height = std::max<std::int64_t>(queue.height, child.height);
      queue.targets += child.targets;
    }
  };
  open(branches.root());
  Sends sends;
  for (std::uint32_t step = 1;; ++step) {
    Queue* chosen = nullptr;
    for (Queue& queue : queues) {
      if (!queue.branches.empty() && (chosen == nullptr || urgency(queue) > urgency(*chosen)))
        chosen = &queue;
    }
    if (chosen == nullptr) return sends;
    const Queue turn = std::exchange(*chosen, {});
    for (const Branches::Branch* branch : turn.branches) {
      sends.push_back({step, branch->send.from, branch->send.to});
      open(*branch);
    }
  }
}

}  // namespace

Sends pruned(const Problem& problem, const Sends& sends) {
  std::vector<bool> needed = problem.is_target;
  Sends kept;
  for (auto send = sends.rbegin(); send != sends.rend(); ++send) {
    if (!needed[raw(send->to)]) continue;
    needed[raw(send->from.router)] = true;
    kept.push_back(*send);
  }
  std::reverse(kept.begin(), kept.end());
  std::uint32_t old_step = 0;
  std::uint32_t new_step = 0;
  for (CastSend& send : kept) {
    if (std::exchange(old_step, send.step) != send.step) ++new_step;
    send.step = new_step;
  }
  return kept;
}

// The fewest steps in one direction are a shortest common supersequence of the paths, which is
// NP-hard. Three simple rules are tried.
Sends timed(const Problem& problem, const Tree& tree, const std::vector<std::uint32_t>& ranks) {
  const Branches branches(problem, tree);
  if (problem.model == CastModel::all_port) return branches.at_once();
  Sends best = in_turns(problem, branches, [&](const Queue& queue) {
    return -std::int64_t{ranks.empty() ? queue.port : ranks[queue.port]};
  });
  if (!ranks.empty()) return best;
  for (const bool by_height : {true, false}) {
    Sends other = in_turns(problem, branches, [&](const Queue& queue) {
      return by_height ? std::pair(queue.height, queue.targets)
                       : std::pair(queue.targets, queue.height);
    });
    if (problem.cost(other) < problem.cost(best)) best = std::move(other);
  }
  return best;
}

}  // namespace weft::detail::cast
