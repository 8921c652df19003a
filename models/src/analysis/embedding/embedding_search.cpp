#include <algorithm>
#include <bitset>
#include <cmath>

#include "analysis/embedding/embedding_parts.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t kMostSearchedRouters = 512;
constexpr std::int64_t kMostSearchSteps = 20'000'000;
constexpr double kMostAnnealingSteps = 4e7;

// Always places the guest router that has the fewest places left.
class Search {
 public:
  using Places = std::bitset<kMostSearchedRouters>;

  Search(const EmbeddingProblem& problem, std::uint32_t dilation)
      : problem_(problem),
        hosts_(problem.host.graph->routers()),
        near_from_(hosts_),
        near_to_(hosts_),
        mapping_(problem.links_at.size(), kUnreached) {
    for (std::uint32_t pair = 0; pair < hosts_ * hosts_; ++pair) {
      near_from_[pair / hosts_][pair % hosts_] = near_to_[pair % hosts_][pair / hosts_] =
          problem.distance(pair / hosts_, pair % hosts_) <= dilation;
    }
  }

  SearchResult run() {
    const Places all = ~Places() >> (kMostSearchedRouters - hosts_);
    const bool found = extend(std::vector<Places>(mapping_.size(), all), all);
    return {found ? std::optional(mapping_) : std::nullopt, steps_ > 0};
  }

 private:
  bool extend(const std::vector<Places>& places, const Places& free) {
    std::uint32_t next = kUnreached;
    std::size_t fewest = hosts_ + 1;
    for (std::uint32_t guest = 0; guest < mapping_.size(); ++guest) {
      if (mapping_[guest] != kUnreached) continue;
      if (const std::size_t count = (places[guest] & free).count(); count < fewest)
        std::tie(fewest, next) = std::pair(count, guest);
    }
    if (next == kUnreached) return true;
    steps_ -= 4 * static_cast<std::int64_t>(mapping_.size());
    // In a host that looks alike from everywhere, the first router can go anywhere.
    const bool alike = problem_.host.grid ? problem_.host.grid->symmetric()
                                          : problem_.host.structure.alike_by_port;
    const std::uint32_t end = alike && free.count() == hosts_ ? 1 : hosts_;
    for (std::uint32_t host = 0; host < end && steps_ > 0; ++host) {
      if (!places[next][host] || !free[host]) continue;
      std::vector<Places> narrowed = places;
      for (const std::uint32_t link : problem_.links_at[next]) {
        const auto [from, to] = problem_.links[link];
        narrowed[from == next ? to : from] &= from == next ? near_from_[host] : near_to_[host];
      }
      mapping_[next] = host;
      if (extend(narrowed, Places(free).reset(host))) return true;
    }
    mapping_[next] = kUnreached;
    return false;
  }

  const EmbeddingProblem& problem_;
  std::uint32_t hosts_;
  std::vector<Places> near_from_;
  std::vector<Places> near_to_;
  Mapping mapping_;
  std::int64_t steps_ = kMostSearchSteps;
};

}  // namespace

SearchResult search_embedding(const EmbeddingProblem& problem, std::uint32_t dilation) {
  return problem.host.graph->routers() <= kMostSearchedRouters ? Search(problem, dilation).run()
                                                               : SearchResult{};
}

// A high power of each link's length makes the longest links count most. A move takes a router to
// somewhere near one of its neighbors, and swaps with whatever is there.
Mapping anneal_embedding(const EmbeddingProblem& problem, Mapping start, Random& random) {
  const Graph& host = *problem.host.graph;
  Mapping mapping = start;
  std::vector<std::uint32_t> guest_at(host.routers(), kUnreached);
  for (std::uint32_t guest = 0; guest < mapping.size(); ++guest) guest_at[mapping[guest]] = guest;
  const auto cost_at = [&](std::uint32_t guest) {
    double cost = 0;
    if (guest == kUnreached) return cost;
    for (const std::uint32_t link : problem.links_at[guest]) {
      const double length =
          problem.distance(mapping[problem.links[link].first], mapping[problem.links[link].second]);
      cost += length * length * length * length;
    }
    return cost;
  };
  const auto swap_places = [&](std::uint32_t one, std::uint32_t other) {
    std::swap(guest_at[one], guest_at[other]);
    for (const std::uint32_t place : {one, other}) {
      if (guest_at[place] != kUnreached) mapping[guest_at[place]] = place;
    }
  };

  constexpr int kRounds = 100;
  const auto nodes = static_cast<double>(mapping.size());
  const double degree = 2 * static_cast<double>(problem.links.size()) / nodes;
  const auto moves =
      static_cast<std::uint64_t>(std::min(200 * nodes, kMostAnnealingSteps / kRounds / degree));
  std::uint32_t best = problem.dilation(start);
  // A large guest gets few moves for each router, too few to recover from a hot start.
  const double hottest =
      std::pow(best, 4) * std::min(1.0, static_cast<double>(moves) / nodes / 100);
  for (int round = 0; round < kRounds; ++round) {
    const double temperature =
        hottest * std::pow(std::min(1.0, 1 / hottest), static_cast<double>(round) / kRounds);
    for (std::uint64_t move = 0; move < moves; ++move) {
      const auto [from, to] = problem.links[random.below(problem.links.size())];
      const bool forward = random.chance(0.5);
      const std::uint32_t here = mapping[forward ? from : to];
      std::uint32_t there = random.chance(0.5) ? here : mapping[forward ? to : from];
      for (std::uint32_t steps = 1 + random.below(3); steps > 0; --steps) {
        const auto channels = host.channels(Node{there});
        if (const Channel& channel = channels[random.below(channels.size())]; channel.connected())
          there = raw(channel.to);
      }
      const double before = cost_at(guest_at[here]) + cost_at(guest_at[there]);
      swap_places(here, there);
      if (cost_at(guest_at[here]) + cost_at(guest_at[there]) - before >
          -temperature * std::log(random.unit()))
        swap_places(here, there);
    }
    if (const std::uint32_t dilation = problem.dilation(mapping); dilation < best)
      std::tie(best, start) = std::pair(dilation, mapping);
  }
  return start;
}

}  // namespace weft::detail
