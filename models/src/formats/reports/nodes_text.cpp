#include "formats/reports/nodes_text.hpp"

#include <fmt/format.h>

namespace weft::detail {

std::string nodes_text(const std::vector<Node>& nodes, std::size_t most_runs) {
  std::vector<std::string> runs;
  std::size_t first = 0;
  while (first < nodes.size() && runs.size() < most_runs) {
    std::size_t last = first;
    while (last + 1 < nodes.size() && raw(nodes[last + 1]) == raw(nodes[last]) + 1) ++last;
    if (last == first + 1) last = first;
    runs.push_back(last == first ? std::to_string(raw(nodes[first]))
                                 : fmt::format("{}-{}", raw(nodes[first]), raw(nodes[last])));
    first = last + 1;
  }
  return fmt::format("{}{}", fmt::join(runs, ", "),
                     first < nodes.size() ? fmt::format(" and {} more", nodes.size() - first) : "");
}

}  // namespace weft::detail
