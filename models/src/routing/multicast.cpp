#include "routing/multicast.hpp"

#include <algorithm>
#include <map>

namespace weft::detail {

BranchTable::BranchTable(const Graph& graph, const Navigator& navigator)
    : branches_(graph.routers()) {
  for (std::uint32_t router = 0; router < graph.routers(); ++router) {
    std::map<std::pair<Port, VcSet>, Branch> by_hop;
    for (std::uint32_t terminal = 0; terminal < graph.terminals(); ++terminal) {
      const Hop hop =
          navigator.route_one(Node{router}, navigator.header(Node{terminal}, {}), kFromTerminal)
              .first;
      if (hop.vcs != 0)
        by_hop.try_emplace({hop.port, hop.vcs}, Branch{hop, {}})
            .first->second.destinations.set(terminal);
    }
    for (const auto& [key, branch] : by_hop) branches_[router].push_back(branch);
    most_branches_ = std::max(most_branches_, by_hop.size());
  }
}

}  // namespace weft::detail
