#pragma once

#include <vector>
#include <weft/base/node_set.hpp>

#include "routing/navigator.hpp"

namespace weft::detail {

/// The destinations that leave a router by one hop.
struct Branch {
  Hop hop;
  NodeSet destinations;
};

/// How routers split multicasts: each destination follows its own unicast route.
class BranchTable {
 public:
  /// The next copy of a packet.
  struct Copy {
    const Branch* branch;
    bool more_copies;
  };

  /// The navigator must be direct and not adaptive.
  BranchTable(const Graph& graph, const Navigator& navigator);

  /// In the order in which copies are sent.
  const std::vector<Branch>& at(Node router) const { return branches_[raw(router)]; }
  std::size_t most_branches() const { return most_branches_; }

  /// The first branch that has any of these destinations, all of which must have a route.
  Copy first_copy(Node router, const NodeSet& destinations) const {
    const Branch* branch = at(router).data();
    while ((branch->destinations & destinations).none()) ++branch;
    return {branch, (destinations & ~branch->destinations).any()};
  }

 private:
  std::vector<std::vector<Branch>> branches_;
  std::size_t most_branches_ = 1;
};

}  // namespace weft::detail
