// Each waiting target is in the care of one router that holds the message, and is passed on along a
// shortest path.
#include <algorithm>

#include "analysis/cast/cast_parts.hpp"

namespace weft::detail::cast {
namespace {

constexpr std::uint64_t kMostDistances = std::uint64_t{1} << 25;

struct Errand {
  std::uint32_t target;  // an index
  Node holder;
  std::vector<Port> ways{};  // the holder's ports that lead closer
};

class Greedy {
 public:
  explicit Greedy(const Problem& problem)
      : problem_(problem), holds_(problem.graph.routers()), votes_(problem.graph.ports()) {
    holds_[raw(problem.source)] = true;
    if (problem.grid == nullptr) {
      const Graph reversed = problem.graph.reversed();
      BreadthFirst search;
      for (const Node target : problem.targets) {
        search.run(reversed, target);
        distances_.push_back(search.distance);
      }
    }
    for (std::uint32_t target = 0; target < problem.targets.size(); ++target)
      find_ways(errands_.emplace_back(Errand{target, problem.source}));
  }

  std::optional<Sends> run(std::uint64_t effort) {
    for (step_ = 1; !errands_.empty(); ++step_) {
      if (problem_.model == CastModel::one_direction) {
        send_most_wanted(errands_);
      } else {
        std::sort(errands_.begin(), errands_.end(),
                  [](const Errand& one, const Errand& other) { return one.holder < other.holder; });
        for (auto first = errands_.begin(); first != errands_.end() && work_ <= effort;) {
          const auto end = std::find_if(first, errands_.end(), [&](const Errand& errand) {
            return errand.holder != first->holder;
          });
          first += send_most_wanted({first, end});
        }
      }
      if (work_ > effort) return std::nullopt;
      std::erase_if(errands_, [&](const Errand& errand) {
        return holds_[raw(problem_.targets[errand.target])];
      });
    }
    return pruned(problem_, sends_);
  }

 private:
  void find_ways(Errand& errand) {
    errand.ways.clear();
    work_ += 8 * problem_.graph.channels(errand.holder).size();
    if (problem_.grid != nullptr) return find_ways_on_grid(errand);
    const std::vector<std::uint32_t>& distance = distances_[errand.target];
    std::uint32_t port = 0;
    for (const Channel& channel : problem_.graph.channels(errand.holder)) {
      if (channel.connected() && distance[raw(channel.to)] < distance[raw(errand.holder)])
        errand.ways.push_back(Port{port});
      ++port;
    }
  }

  void find_ways_on_grid(Errand& errand) const {
    for (const Grid::Dimension& dimension : problem_.grid->dimensions()) {
      const std::uint32_t here = dimension.coordinate(errand.holder);
      const std::uint32_t goal = dimension.coordinate(problem_.targets[errand.target]);
      if (here == goal) continue;
      const std::uint32_t up = (goal + dimension.size - here) % dimension.size;
      if (dimension.wraps ? 2 * up <= dimension.size : goal > here)
        errand.ways.push_back(dimension.port(false));
      if (dimension.wraps ? 2 * up >= dimension.size : goal < here)
        errand.ways.push_back(dimension.port(true));
    }
  }

  // Sends by the port that most of these errands can use. Those come first afterwards, and their
  // number is returned.
  std::ptrdiff_t send_most_wanted(std::span<Errand> errands) {
    Port port{};
    for (const Errand& errand : errands) {
      work_ += 8 + 2 * errand.ways.size();
      for (const Port way : errand.ways) {
        if (std::pair(++votes_[raw(way)], port) > std::pair(votes_[raw(port)], way)) port = way;
      }
    }
    for (const Errand& errand : errands) {
      for (const Port way : errand.ways) votes_[raw(way)] = 0;
    }
    const auto end = std::partition(errands.begin(), errands.end(), [&](const Errand& errand) {
      return std::find(errand.ways.begin(), errand.ways.end(), port) != errand.ways.end();
    });
    for (Errand& errand : std::span(errands.begin(), end)) {
      const Socket from{errand.holder, port};
      errand.holder = problem_.next(from);
      find_ways(errand);
      if (holds_[raw(errand.holder)]) continue;
      holds_[raw(errand.holder)] = true;
      sends_.push_back({step_, from, errand.holder});
    }
    return end - errands.begin();
  }

  const Problem& problem_;
  std::vector<std::vector<std::uint32_t>> distances_;  // to each target, unless on a grid
  std::vector<Errand> errands_;
  std::vector<bool> holds_;
  std::vector<std::uint32_t> votes_;
  Sends sends_;
  std::uint32_t step_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace

std::optional<Sends> greedy(const Problem& problem, std::uint64_t effort) {
  const std::uint64_t targets = problem.targets.size();
  const bool too_large = problem.grid != nullptr
                             ? 8 * targets * problem.graph.ports() > effort
                             : targets * problem.graph.routers() > kMostDistances ||
                                   4 * targets * problem.graph.channel_slots() > effort;
  return too_large ? std::nullopt : Greedy(problem).run(effort);
}

}  // namespace weft::detail::cast
