#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>
#include <weft/base/bits.hpp>
#include <weft/base/error.hpp>

#include "analysis/cast/cast_parts.hpp"

namespace weft {

using namespace detail;

namespace {

using cast::Problem;
using cast::Sends;

// In simple operations: a tenth of a second, and a few seconds.
constexpr std::uint64_t kShortEffort = std::uint64_t{1} << 26;
constexpr std::uint64_t kLongEffort = std::uint64_t{1} << 31;
constexpr std::uint32_t kMostDirections = 1024;

Problem make_problem(const Topology& topology, const CastRequest& request) {
  if (topology.staged) {
    throw InputError(
        "{0} is not a static network, and its switches broadcast in one pass; see weft route {0} "
        "{1}:all",
        topology.name, raw(request.source));
  }
  if (topology.structure.is_dynamic()) {
    throw InputError(
        "{} is not a static network, so no node passes a message on; use 'weft sim --multicast'",
        topology.name);
  }
  const Graph& graph = *topology.graph;
  const auto checked = [&](const char* option, Node terminal) {
    require_range(option, raw(terminal), 0, graph.terminals() - 1);
    return terminal;
  };
  Problem problem{
      graph,
      topology.grid.get(),
      request.model.value_or(topology.grid ? CastModel::one_direction : CastModel::all_port),
      request.goal,
      graph.entry(checked("from", request.source)).router,
      {},
      std::vector<bool>(graph.routers())};
  for (const Node terminal : request.destinations)
    problem.is_target[raw(graph.exit(checked("to", terminal)).router)] = true;
  for (std::uint32_t terminal = 0; request.destinations.empty() && terminal < graph.terminals();
       ++terminal) {
    const Node router = graph.exit(Node{terminal}).router;
    problem.is_target[raw(router)] = !topology.is_failed(router);
  }
  problem.is_target[raw(problem.source)] = false;
  for (std::uint32_t router = 0; router < graph.routers(); ++router) {
    if (problem.is_target[router]) problem.targets.push_back(Node{router});
  }
  if (problem.model == CastModel::one_direction && graph.ports() > kMostDirections) {
    throw OptionError("model", fmt::format("{} directions are over the limit of {}; use all-port",
                                           graph.ports(), kMostDirections));
  }
  return problem;
}

class Planner {
 public:
  Planner(const Topology& topology, const CastRequest& request)
      : name_(topology.name), request_(request), problem_(make_problem(topology, request)) {
    best_.source = problem_.source;
    best_.destinations = problem_.targets;
    best_.model = problem_.model;
    best_.goal = problem_.goal;
  }

  CastSchedule run() {
    const CastAlgorithm algorithm = chosen_algorithm();
    find_bounds();
    if (algorithm == CastAlgorithm::best || algorithm == CastAlgorithm::exact) {
      try_all(algorithm == CastAlgorithm::exact ? kLongEffort : kShortEffort);
    } else if (algorithm == CastAlgorithm::dimension_order) {
      try_order(request_.order.empty() ? natural_order() : request_.order);
    } else if (!try_one(algorithm, kLongEffort)) {
      throw OptionError(
          "algorithm",
          fmt::format(
              "{} would take too long on this many routers and destinations; use spanning-tree",
              to_string(algorithm)));
    }
    if (algorithm == CastAlgorithm::exact && !best_.optimal()) {
      throw OptionError("algorithm",
                        "this case is over the limit for an exact answer, which is about 24 "
                        "routers, or else 10 destinations; use best, which gives bounds");
    }
    std::sort(best_.sends.begin(), best_.sends.end(),
              [](const CastSend& one, const CastSend& other) {
                return std::tie(one.step, one.from.router, one.to) <
                       std::tie(other.step, other.from.router, other.to);
              });
    return std::move(best_);
  }

 private:
  CastAlgorithm chosen_algorithm() const {
    const bool ordered = !request_.order.empty();
    if (!ordered && request_.algorithm != CastAlgorithm::dimension_order) return request_.algorithm;
    if (problem_.grid == nullptr) {
      throw OptionError(
          ordered ? "order" : "algorithm",
          fmt::format("{} is not a whole grid, so it has no dimension order; leave the option out",
                      name_));
    }
    if (request_.algorithm != CastAlgorithm::best &&
        request_.algorithm != CastAlgorithm::dimension_order)
      throw OptionError("order", "only dimension-order has an order; leave out --algorithm");
    const std::vector<std::uint32_t> all = natural_order();
    if (ordered &&
        !std::is_permutation(all.begin(), all.end(), request_.order.begin(), request_.order.end()))
      throw OptionError("order",
                        fmt::format("name each dimension once, as in {}", fmt::join(all, ",")));
    return CastAlgorithm::dimension_order;
  }

  std::vector<std::uint32_t> natural_order() const {
    std::vector<std::uint32_t> order(problem_.grid->dimensions().size());
    std::iota(order.begin(), order.end(), 0);
    return order;
  }

  void find_bounds() {
    BreadthFirst search;
    search.run(problem_.graph, problem_.source);
    std::uint32_t furthest = 0;
    for (const Node target : problem_.targets) {
      if (search.distance[raw(target)] == kUnreached) {
        throw InputError(
            "{}: no path leads from router {} to router {}; name the destinations that can be "
            "reached with --to",
            name_, raw(problem_.source), raw(target));
      }
      furthest = std::max(furthest, search.distance[raw(target)]);
    }
    best_.least_traffic = std::max<std::uint32_t>(furthest, problem_.targets.size());
    best_.least_steps = furthest;
    if (problem_.model == CastModel::all_port || problem_.targets.empty()) return;
    // In one direction the holders at most double, and every step uses a link.
    best_.least_steps = problem_.grid != nullptr
                            ? cast::dimension_order(problem_, natural_order()).back().step
                            : std::max(furthest, bits_for(problem_.targets.size() + 1));
    best_.least_traffic = std::max(best_.least_traffic, best_.least_steps);
  }

  bool offer(CastAlgorithm algorithm, Sends sends) {
    if (found_ && problem_.cost(sends) >= problem_.cost(best_.sends)) return false;
    found_ = true;
    best_.algorithm = algorithm;
    best_.order.clear();
    best_.sends = std::move(sends);
    return true;
  }

  bool unbeatable() const {
    return found_ && best_.steps() == best_.least_steps && best_.traffic() == best_.least_traffic;
  }

  void try_order(const std::vector<std::uint32_t>& order) {
    if (offer(CastAlgorithm::dimension_order, cast::dimension_order(problem_, order)))
      best_.order = order;
  }

  bool try_one(CastAlgorithm algorithm, std::uint64_t effort) {
    auto sends = algorithm == CastAlgorithm::greedy ? cast::greedy(problem_, effort)
                 : algorithm == CastAlgorithm::flooding
                     ? cast::flooding(problem_, effort)
                     : cast::timed(problem_, cast::spanning_tree(problem_));
    if (!sends) return false;
    offer(algorithm, *std::move(sends));
    return true;
  }

  void try_all(std::uint64_t effort) {
    if (problem_.grid != nullptr) {
      std::vector<std::uint32_t> order = natural_order();
      auto orders = std::clamp<std::uint64_t>(kShortEffort / 64 / problem_.graph.routers(), 1, 720);
      do {
        try_order(order);
      } while (!unbeatable() && --orders > 0 && std::next_permutation(order.begin(), order.end()));
    }
    for (const auto algorithm :
         {CastAlgorithm::flooding, CastAlgorithm::greedy, CastAlgorithm::spanning_tree}) {
      if (!unbeatable()) try_one(algorithm, effort);
    }
    if (unbeatable() || try_steiner_tree(effort) || unbeatable()) return;
    auto [sends, proven] =
        cast::search_relays(problem_, best_.sends, best_.least_steps, best_.least_traffic, effort);
    offer(CastAlgorithm::exact, std::move(sends));
    if (!proven) return;
    if (problem_.goal == CastGoal::steps) {
      best_.least_steps = best_.steps();
    } else {
      best_.least_traffic = best_.traffic();
    }
  }

  // Returns whether that settles the matter, as it does with all ports, where depth is time.
  bool try_steiner_tree(std::uint64_t effort) {
    const bool all_port = problem_.model == CastModel::all_port;
    const std::uint32_t depth = problem_.goal == CastGoal::steps ? best_.steps() : best_.traffic();
    const auto tree = cast::steiner_tree(problem_, depth, effort);
    if (!tree) return false;
    Sends sends = cast::timed(problem_, *tree);
    if (problem_.goal == CastGoal::traffic) best_.least_traffic = sends.size();
    const bool no_lighter_one =
        best_.optimal() && problem_.goal == CastGoal::steps && sends.size() == best_.traffic();
    offer(CastAlgorithm::exact, std::move(sends));
    return all_port || no_lighter_one;
  }

  std::string name_;
  const CastRequest& request_;
  Problem problem_;
  CastSchedule best_;
  bool found_ = false;
};

}  // namespace

std::string_view to_string(CastModel model) {
  return model == CastModel::all_port ? "all-port" : "one-direction";
}

std::string_view to_string(CastAlgorithm algorithm) {
  constexpr std::array<std::string_view, 6> kNames{"best",          "dimension-order", "greedy",
                                                   "spanning-tree", "flooding",        "exact"};
  return kNames[raw(algorithm)];
}

std::uint32_t CastSchedule::depth() const {
  std::unordered_map<Node, std::uint32_t> depths(sends.size());
  std::uint32_t deepest = 0;
  for (const CastSend& send : sends) {
    const std::uint32_t depth = depths[send.from.router] + 1;
    depths[send.to] = depth;
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

CastSchedule plan_cast(const Topology& topology, const CastRequest& request) {
  return Planner(topology, request).run();
}

}  // namespace weft
