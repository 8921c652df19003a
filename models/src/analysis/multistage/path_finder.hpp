#pragma once

#include <cstdint>
#include <optional>
#include <vector>
#include <weft/analysis/faults.hpp>

#include "analysis/multistage/claims.hpp"
#include "fabric/switch_fabric.hpp"

namespace weft::detail {

/// Finds paths through a staged network that avoid faults and the paths already held.
class PathFinder {
 public:
  /// The fabric and the faults must outlive the finder.
  PathFinder(const SwitchFabric& fabric, const Faults& faults);

  /// The destination tags of free paths, at most `limit` of them. The network's own tag comes
  /// first.
  std::vector<Tag> free_paths(Pair pair, std::size_t limit);

  bool is_free(Node source, Tag tag) const;
  void hold(Node source, Tag tag) { add(source, tag, 1); }
  void release(Node source, Tag tag) { add(source, tag, -1); }

  /// The switches visited so far.
  std::uint64_t work() const { return work_; }

 private:
  struct Query {
    Node destination;
    Tag preferred;
    std::size_t limit;
    std::vector<Tag> found;
  };

  bool is_open(std::uint32_t column, Crossing crossing) const;
  void add(Node source, Tag tag, std::int32_t change);
  void explore(Query& query, std::uint32_t column, std::uint32_t position, Tag tag);

  const StagedNetwork& network_;
  const Faults& faults_;
  Claims claims_;
  std::vector<std::int32_t> holders_;
  std::vector<std::uint32_t>
      dead_end_in_;  // for each link, the last query that found nothing past it
  std::uint32_t queries_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace weft::detail
