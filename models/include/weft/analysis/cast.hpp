#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>
#include <weft/topology/topology.hpp>

// Schedules that take one message from a node of a static network to many.
namespace weft {

/// What a router that has the message can do in one step.
enum class CastModel {
  one_direction,  ///< all sends of a step leave by the same port
  all_port,       ///< in a step, a node can send on all its links
};

/// How a schedule is found. docs/casting.md says what each promises.
enum class CastAlgorithm {
  best,             ///< the best of the others, with a short exact search
  dimension_order,  ///< on grids
  greedy,           ///< each step goes the way that most waiting destinations need
  spanning_tree,    ///< joins the nearest destination to the tree, again and again
  flooding,         ///< each step goes the way that reaches most new routers, or all ways
  exact,            ///< as `best`, with a long search, which must end in a proof
};

/// What to make least: the time, or the links used. The other breaks ties.
enum class CastGoal { steps, traffic };

/// The names that the command line uses.
std::string_view to_string(CastModel model);
std::string_view to_string(CastAlgorithm algorithm);

/// A broadcast or a multicast to schedule.
struct CastRequest {
  Node source{};  ///< a terminal
  /// Terminals. Without any, it is a broadcast to all whose routers work.
  std::vector<Node> destinations{};
  std::optional<CastModel> model{};  ///< one direction on grids, and otherwise all ports
  CastAlgorithm algorithm = CastAlgorithm::best;
  CastGoal goal = CastGoal::steps;
  /// The dimensions, first to last. Giving them chooses dimension order.
  std::vector<std::uint32_t> order{};
};

/// The message crosses one link.
struct CastSend {
  std::uint32_t step = 0;  ///< from 1
  Socket from;             ///< the router that sends, and its port
  Node to{};               ///< the router that receives
};

/// Who sends when. Every Node here is a router. Each gets the message at most once, so the sends
/// form a tree.
struct CastSchedule {
  Node source{};
  std::vector<Node> destinations;  ///< sorted, without the source
  CastModel model{};
  CastGoal goal{};
  CastAlgorithm algorithm{};         ///< the one that found it
  std::vector<std::uint32_t> order;  ///< if that is dimension order
  std::vector<CastSend> sends;       ///< by step, and then by sender
  /// Lower bounds: no schedule has fewer.
  std::uint32_t least_steps = 0;
  std::uint32_t least_traffic = 0;

  /// The time that it takes.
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

/// Finds a schedule. Throws an InputError if the network is made of switches, a destination cannot
/// be reached, or the algorithm does not suit the case.
CastSchedule plan_cast(const Topology& topology, const CastRequest& request);

/// One message, and the links that it crosses. Times are in any one unit.
struct Transfer {
  std::uint64_t bits = 0;         ///< the length of the message
  double bandwidth = 1;           ///< bits in a unit of time
  std::uint64_t flit_bits = 1;    ///< what a wormhole router waits for
  std::uint64_t header_bits = 1;  ///< what a cut-through router waits for
  std::uint64_t probe_bits = 1;   ///< what sets up a circuit
  double flight = 0;              ///< the time along each link
  double send_overhead = 0;       ///< the time spent at the source
  double receive_overhead = 0;    ///< and at the destination
};

/// The time until a whole message has arrived in an idle network, under each kind of switching.
struct TransferTimes {
  std::uint32_t hops = 0;  ///< the links crossed
  double store_and_forward = 0;
  double cut_through = 0;
  double wormhole = 0;
  double circuit = 0;
};

/// The textbook times over `hops` links, and so through one router fewer. Throws an OptionError for
/// a value out of range.
TransferTimes transfer_times(const Transfer& transfer, std::uint32_t hops);

}  // namespace weft
