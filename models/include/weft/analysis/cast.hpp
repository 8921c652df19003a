#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>
#include <weft/topology/topology.hpp>

// Schedules that take one message from a node of a static network to many.
namespace weft {

enum class CastModel {
  one_direction,  ///< all sends of a step leave by the same port
  all_port,       ///< in a step, a node can send on all its links
};

enum class CastAlgorithm {
  best,             ///< the best of the others, with a short exact search
  dimension_order,  ///< on grids
  greedy,           ///< each step goes the way that most waiting destinations need
  spanning_tree,    ///< joins the nearest destination to the tree, again and again
  flooding,         ///< each step goes the way that reaches most new routers, or all ways
  exact,            ///< as `best`, with a long search, which must end in a proof
};

/// What to make least. The other breaks ties.
enum class CastGoal { steps, traffic };

std::string_view to_string(CastModel model);
std::string_view to_string(CastAlgorithm algorithm);

struct CastRequest {
  Node source{};
  /// Terminals. Without any, it is a broadcast to all whose routers work.
  std::vector<Node> destinations{};
  std::optional<CastModel> model{};  ///< one direction on grids, and otherwise all ports
  CastAlgorithm algorithm = CastAlgorithm::best;
  CastGoal goal = CastGoal::steps;
  /// The dimensions, first to last. Giving them chooses dimension order.
  std::vector<std::uint32_t> order{};
};

struct CastSend {
  std::uint32_t step = 0;  ///< from 1
  Socket from;
  Node to{};
};

/// All nodes are routers. Each gets the message at most once, so the sends form a tree.
struct CastSchedule {
  Node source{};
  std::vector<Node> destinations;  ///< sorted, without the source
  CastModel model{};
  CastGoal goal{};
  CastAlgorithm algorithm{};         ///< the one that found it
  std::vector<std::uint32_t> order;  ///< if that is dimension order
  std::vector<CastSend> sends;       ///< by step, and then by sender
  /// No schedule has fewer.
  std::uint32_t least_steps = 0;
  std::uint32_t least_traffic = 0;

  std::uint32_t steps() const { return sends.empty() ? 0 : sends.back().step; }
  /// The links used.
  std::uint32_t traffic() const { return static_cast<std::uint32_t>(sends.size()); }
  /// Whether the goal is proven to be met.
  bool optimal() const {
    return goal == CastGoal::steps ? steps() == least_steps : traffic() == least_traffic;
  }
  /// The links on the longest path of the tree.
  std::uint32_t depth() const;
};

/// Throws an InputError if the network is not static, a destination cannot be reached, or the
/// algorithm does not suit the case.
CastSchedule plan_cast(const Topology& topology, const CastRequest& request);

}  // namespace weft
