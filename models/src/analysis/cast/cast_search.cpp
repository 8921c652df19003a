// A tree has a link for each router but the source, so the traffic follows from the set of relays.
// And within one set nothing is lost by sending wherever possible, so the steps follow from a
// search over directions alone.
#include <algorithm>
#include <unordered_set>
#include <weft/base/bits.hpp>

#include "analysis/cast/cast_parts.hpp"

namespace weft::detail::cast {
namespace {

using Routers = std::uint64_t;

constexpr Routers only(Node router) { return Routers{1} << raw(router); }

class RelaySearch {
 public:
  RelaySearch(const Problem& problem, std::uint64_t effort)
      : problem_(problem),
        effort_(effort),
        neighbors_(problem.graph.routers()),
        required_(only(problem.source)) {
    for (const Node target : problem.targets) required_ |= only(target);
    problem.graph.for_each_channel([&](Socket from, const Channel& channel) {
      neighbors_[raw(from.router)] |= only(channel.to);
      directions_ = std::max(directions_, raw(from.port) + 1);
    });
    for (std::uint32_t router = 0; router < neighbors_.size(); ++router) {
      if (bit_at(required_, router) == 0) relays_.push_back(Node{router});
    }
  }

  bool exhausted() const { return work_ > effort_; }

  // The quickest schedule through these routers, if it takes at most `steps`.
  std::optional<Sends> quickest(Routers allowed, std::size_t steps) {
    if (!floods(allowed, steps)) return std::nullopt;
    if (problem_.model == CastModel::one_direction) return search_directions(allowed, steps);
    std::vector<bool> through(neighbors_.size());
    for (std::uint32_t router = 0; router < through.size(); ++router)
      through[router] = bit_at(allowed, router) != 0;
    work_ += 1000;
    return timed(problem_, shortest_paths(problem_, through));
  }

  // Calls `visit` with each set that has `count` relays, until it returns true.
  template <typename Visit>
  bool any_set(std::size_t count, Visit visit) {
    return any_set(required_, 0, count, visit);
  }

 private:
  struct State {
    Routers holders;
    std::uint32_t earlier;
    std::uint32_t steps;
    Port port;
  };

  template <typename Visit>
  bool any_set(Routers chosen, std::size_t first, std::size_t count, Visit& visit) {
    if (count == 0) return visit(chosen) || exhausted();
    for (std::size_t index = first; index + count <= relays_.size(); ++index) {
      if (any_set(chosen | only(relays_[index]), index + 1, count - 1, visit)) return true;
    }
    return false;
  }

  // Whether all ports at once would do, which one direction needs too.
  bool floods(Routers allowed, std::size_t steps) {
    Routers holders = only(problem_.source);
    work_ += 16;
    for (Routers fresh = holders; fresh != 0 && steps > 0; --steps) {
      Routers reached = 0;
      for (; fresh != 0; fresh &= fresh - 1, work_ += 4)
        reached |= neighbors_[std::countr_zero(fresh)];
      fresh = reached & allowed & ~holders;
      holders |= fresh;
    }
    return (required_ & ~holders) == 0;
  }

  template <typename Visit>
  void each_send(Routers holders, Port port, Routers allowed, Visit visit) const {
    for (Routers left = holders; left != 0; left &= left - 1) {
      const Socket from{static_cast<Node>(std::countr_zero(left)), port};
      const Node to = problem_.next(from);
      if (to == kNoNode || (allowed & ~holders & only(to)) == 0) continue;
      allowed ^= only(to);
      visit(from, to);
    }
  }

  std::optional<Sends> search_directions(Routers allowed, std::size_t steps) {
    std::vector<State> states{{only(problem_.source), 0, 0, {}}};
    std::unordered_set<Routers> seen{states[0].holders};
    for (std::uint32_t index = 0;
         index < states.size() && states[index].steps < steps && !exhausted(); ++index) {
      for (std::uint32_t port = 0; port < directions_; ++port) {
        State next{states[index].holders, index, states[index].steps + 1, Port{port}};
        each_send(next.holders, next.port, allowed,
                  [&](Socket, Node to) { next.holders |= only(to); });
        work_ += 8 * std::popcount(next.holders);
        if (!seen.insert(next.holders).second) continue;
        work_ += 400;
        states.push_back(next);
        if ((required_ & ~next.holders) == 0) return sends_of(states, allowed);
      }
    }
    return std::nullopt;
  }

  Sends sends_of(const std::vector<State>& states, Routers allowed) const {
    Sends sends;
    for (const State* state = &states.back(); state->steps > 0; state = &states[state->earlier]) {
      each_send(states[state->earlier].holders, state->port, allowed, [&](Socket from, Node to) {
        sends.push_back({state->steps, from, to});
      });
    }
    std::reverse(sends.begin(), sends.end());
    return pruned(problem_, sends);
  }

  const Problem& problem_;
  std::uint64_t effort_;
  std::uint64_t work_ = 0;
  std::vector<Routers> neighbors_;
  Routers required_;
  std::vector<Node> relays_;
  std::uint32_t directions_ = 0;
};

}  // namespace

SearchResult search_relays(const Problem& problem, Sends known, std::uint32_t least_steps,
                           std::uint32_t least_traffic, std::uint64_t effort) {
  SearchResult result{std::move(known), false};
  if (problem.graph.routers() > 64) return result;
  RelaySearch search(problem, effort);
  Sends& best = result.sends;
  const auto improves = [&](Routers allowed, std::size_t steps) {
    auto sends = search.quickest(allowed, steps);
    if (!sends) return false;
    best = *std::move(sends);
    return true;
  };
  const auto steps = [&] { return best.back().step; };

  const bool for_steps = problem.goal == CastGoal::steps;
  if (for_steps) {
    if (steps() > least_steps) improves(low_bits(problem.graph.routers()), steps() - 1);
    result.proven = !search.exhausted();
  }
  const std::size_t targets = problem.targets.size();
  for (std::size_t traffic = least_traffic; traffic < best.size() && !search.exhausted(); ++traffic)
    search.any_set(traffic - targets, [&](Routers allowed) {
      return improves(allowed, for_steps ? steps() : traffic);
    });
  if (for_steps) return result;

  result.proven = !search.exhausted();
  search.any_set(best.size() - targets, [&](Routers allowed) {
    if (steps() > least_steps && result.proven) improves(allowed, steps() - 1);
    return steps() == least_steps || !result.proven;
  });
  return result;
}

}  // namespace weft::detail::cast
