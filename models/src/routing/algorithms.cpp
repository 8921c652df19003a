#include "routing/algorithms.hpp"

#include <algorithm>
#include <array>
#include <weft/base/error.hpp>

#include "base/text.hpp"
#include "routing/graph_routes.hpp"
#include "routing/grid_routing.hpp"

namespace weft::detail {
namespace {

using Kind = Structure::Kind;
using Made = std::shared_ptr<const Routing>;
using Rule = GridRouting::Rule;
using Scheme = Navigator::Scheme;

// Above this many layers, a default routing gives up shortest paths to save VCs.
constexpr std::uint32_t kMostDefaultLayers = 4;

struct Job {
  const Topology& topology;
  const RoutingRequest& request;
  std::uint32_t vcs;  // of one class and phase
};

Made on_grid(const Job& job, Rule rule, std::uint32_t first_moves = 0) {
  return std::make_shared<GridRouting>(
      job.topology.grid,
      GridRouting::Settings{rule, job.vcs, job.topology.terminals() / job.topology.grid->nodes(),
                            first_moves});
}

template <LayeredTable (*paths)(const Topology&)>
Made by_table(const Job& job) {
  return make_table_routing(job.topology, paths(job.topology), job.vcs);
}

Made dimension_order(const Job& job) {
  return job.topology.grid ? on_grid(job, Rule::ascending) : by_table<flatfly_paths>(job);
}
Made layered(const Job& job) {
  return make_table_routing(job.topology, layered_paths(job.topology, job.vcs), job.vcs);
}
Made user_table(const Job& job) {
  return make_user_table_routing(job.topology, job.request.routes, job.vcs, job.request.classes);
}
Made west_first(const Job& job) { return on_grid(job, Rule::turn_model, 0b10); }
Made negative_first(const Job& job) { return on_grid(job, Rule::turn_model, 0xaaaaaaaa); }
Made north_last(const Job& job) { return on_grid(job, Rule::turn_model, 0b1011); }

Made adaptive(const Job& job) {
  const Topology& topology = job.topology;
  if (topology.grid) return on_grid(job, Rule::adaptive);
  const bool acyclic = topology.structure.kind == Kind::tree || topology.structure.is_dynamic();
  LayeredTable escape = acyclic                      ? shortest_paths(topology)
                        : topology.graph->directed() ? layered_paths(topology, 1)
                                                     : up_down_paths(topology);
  return make_adaptive_table_routing(topology, std::move(escape), job.vcs);
}

template <Kind kind>
bool is(const Topology& topology) {
  return topology.structure.kind == kind;
}
bool always(const Topology& /*topology*/) { return true; }
bool is_grid(const Topology& topology) { return topology.grid != nullptr; }
bool has_dimensions(const Topology& topology) {
  return is_grid(topology) || is<Kind::flatfly>(topology);
}
bool is_dynamic(const Topology& topology) { return topology.structure.is_dynamic(); }
bool is_static(const Topology& topology) { return !is_dynamic(topology); }
bool is_two_way(const Topology& topology) {
  return is_static(topology) && !topology.graph->directed();
}
bool is_no_bus(const Topology& topology) { return !is<Kind::bus>(topology); }

// Turn models forbid turns between dimensions, which does nothing for a ring.
template <std::size_t MostDimensions>
bool is_mesh(const Topology& topology) {
  if (!is_grid(topology) || topology.grid->dimensions().size() > MostDimensions) return false;
  const auto& dimensions = topology.grid->dimensions();
  return std::none_of(dimensions.begin(), dimensions.end(),
                      [](const Grid::Dimension& dimension) { return dimension.wraps; });
}

struct Algorithm {
  std::string_view name;
  bool (*suits)(const Topology&);
  Made (*make)(const Job&);  // null for the topology's default
  Scheme scheme = Scheme::direct;
};

// The first one that suits a topology is its default.
constexpr auto kAlgorithms = std::to_array<Algorithm>({
    {"dimension-order", has_dimensions, dimension_order},
    {"nearest-common-ancestor", is<Kind::tree>, by_table<shortest_paths>},
    {"minimal", is<Kind::dragonfly>, by_table<dragonfly_paths>},
    {"destination-tag", is_dynamic, by_table<shortest_paths>},
    {"layered", is_static, layered},
    {"up-down", is_two_way, by_table<up_down_paths>},
    {"o1turn", is_grid, dimension_order, Scheme::either},
    {"west-first", is_mesh<2>, west_first},
    {"north-last", is_mesh<2>, north_last},
    {"negative-first", is_mesh<16>, negative_first},
    {"adaptive", is_no_bus, adaptive},
    {"valiant", is_static, nullptr, Scheme::valiant},
    {"ugal", is_static, nullptr, Scheme::ugal},
    {"table", always, user_table},
});

std::string_view usual_name(std::string_view name) {
  constexpr auto kOthers = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"dor", "dimension-order"},
       {"xy", "dimension-order"},
       {"nca", "nearest-common-ancestor"},
       {"minimal-adaptive", "adaptive"},
       {"updown", "up-down"}});
  const auto other = std::find_if(kOthers.begin(), kOthers.end(),
                                  [&](const auto& names) { return names.first == name; });
  return other == kOthers.end() ? name : other->second;
}

// Layered paths are only known to fit once they are found, so the default may fall back to up-down.
std::pair<std::string_view, Made> default_routing(const Job& job) {
  const Algorithm& first =
      *std::find_if(kAlgorithms.begin(), kAlgorithms.end(),
                    [&](const Algorithm& one) { return one.suits(job.topology); });
  Made routing = first.make(job);
  const std::uint32_t room = job.request.vcs ? job.vcs : kMostDefaultLayers;
  if (first.make != layered || routing->traits().vcs_needed <= room || !is_two_way(job.topology))
    return {first.name, routing};
  return {"up-down", by_table<up_down_paths>(job)};
}

Navigator::Parts make_parts(const Algorithm* algorithm, const Job& job) {
  Navigator::Parts parts{{}, Scheme::direct, nullptr, nullptr, job.vcs, job.request.classes};
  if (algorithm == nullptr || algorithm->make == nullptr)
    std::tie(parts.name, parts.routing) = default_routing(job);
  if (algorithm == nullptr) return parts;
  parts.name = algorithm->name;
  parts.scheme = algorithm->scheme;
  if (algorithm->make != nullptr) parts.routing = algorithm->make(job);
  if (algorithm->scheme == Scheme::either) parts.alternative = on_grid(job, Rule::descending);
  return parts;
}

}  // namespace

Navigator make_navigator(const Topology& topology, const RoutingRequest& request) {
  const std::string_view name =
      request.name.empty() && !request.routes.empty() ? "table" : usual_name(request.name);
  const Algorithm* const algorithm = find_named(kAlgorithms, name);
  if (!name.empty() && (algorithm == nullptr || !algorithm->suits(topology))) {
    throw OptionError("routing",
                      fmt::format("{} is not a routing for {}{}; {}", quote(name), topology.name,
                                  topology.has_failures ? " with its failures" : "",
                                  suggest(name, routing_names(topology))));
  }
  const std::uint32_t shares =
      request.classes * (algorithm == nullptr || algorithm->scheme == Scheme::direct ? 1 : 2);
  if (request.vcs && *request.vcs % shares != 0) {
    throw OptionError("vcs", fmt::format("the message classes and the phases of the routing need "
                                         "{} equal shares of the VCs; use a multiple of {}",
                                         shares, shares));
  }
  const bool shared_medium = is<Kind::bus>(topology) || topology.graph->routers() == 1;
  const std::uint32_t usual = shares > 1 || shared_medium ? 1 : 2;
  Navigator::Parts parts =
      make_parts(algorithm, {topology, request, request.vcs ? *request.vcs / shares : usual});
  if (const std::uint32_t needed = parts.routing->traits().vcs_needed;
      !request.vcs && needed > parts.vcs && needed * shares <= kFromTerminal) {
    parts = make_parts(algorithm, {topology, request, needed});
  }
  return {std::move(parts), topology.terminals()};
}

std::vector<std::string> routing_names(const Topology& topology) {
  std::vector<std::string> names;
  for (const Algorithm& algorithm : kAlgorithms) {
    if (algorithm.suits(topology)) names.emplace_back(algorithm.name);
  }
  return names;
}

}  // namespace weft::detail
