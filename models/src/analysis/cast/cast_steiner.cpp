// Dreyfus and Wagner's dynamic program, with a limit on depth.
#include <algorithm>
#include <cmath>

#include "analysis/cast/cast_parts.hpp"

namespace weft::detail::cast {
namespace {

using Links = std::int16_t;
using Subset = std::uint32_t;

constexpr Links kNoTree = 0x3fff;  // two of them add without overflow
constexpr double kMostEntries = 1 << 27;

// For each depth, set of targets and router: the fewest links of a tree from that router to them.
class SteinerTable {
 public:
  explicit SteinerTable(const Problem& problem)
      : problem_(problem),
        routers_(problem.graph.routers()),
        all_((Subset{1} << problem.targets.size()) - 1) {}

  std::uint32_t depth() const { return layers_.size() - 1; }
  Links links(std::uint32_t depth) const { return row(depth, all_)[raw(problem_.source)]; }

  // Returns whether the new depth changed anything.
  bool deepen() {
    layers_.emplace_back((all_ + std::size_t{1}) * routers_, kNoTree);
    for (Subset subset = 1; subset <= all_; ++subset) {
      Links* const best = layers_.back().data() + subset * routers_;
      if (std::has_single_bit(subset)) best[raw(problem_.targets[std::countr_zero(subset)])] = 0;
      // Of the two parts of a split, one lacks the lowest target.
      const Subset rest = subset & (subset - 1);
      for (Subset part = rest; part != 0; part = (part - 1) & rest) {
        const Links* const one = row(depth(), part);
        const Links* const other = row(depth(), subset ^ part);
        for (std::size_t router = 0; router < routers_; ++router)
          best[router] = std::min(best[router], static_cast<Links>(one[router] + other[router]));
      }
      if (depth() == 0) continue;
      const Links* const onward = row(depth() - 1, subset);
      problem_.graph.for_each_channel([&](Socket from, const Channel& channel) {
        Links& entry = best[raw(from.router)];
        entry = std::min(entry, static_cast<Links>(onward[raw(channel.to)] + 1));
      });
    }
    return depth() == 0 || layers_.back() != layers_[depth() - 1];
  }

  std::vector<bool> routers_used(std::uint32_t depth) const {
    std::vector<bool> used(routers_);
    mark(depth, all_, problem_.source, used);
    return used;
  }

 private:
  const Links* row(std::uint32_t depth, Subset subset) const {
    return layers_[depth].data() + subset * routers_;
  }

  void mark(std::uint32_t depth, Subset subset, Node router, std::vector<bool>& used) const {
    used[raw(router)] = true;
    const Links links = row(depth, subset)[raw(router)];
    if (links == 0) return;
    for (const Channel& channel : problem_.graph.channels(router)) {
      if (channel.connected() && row(depth - 1, subset)[raw(channel.to)] + 1 == links)
        return mark(depth - 1, subset, channel.to, used);
    }
    for (Subset part = subset & (subset - 1); part != 0; part = (part - 1) & subset) {
      if (row(depth, part)[raw(router)] + row(depth, subset ^ part)[raw(router)] != links) continue;
      mark(depth, part, router, used);
      return mark(depth, subset ^ part, router, used);
    }
  }

  const Problem& problem_;
  std::size_t routers_;
  Subset all_;
  std::vector<std::vector<Links>> layers_;
};

}  // namespace

std::optional<Tree> steiner_tree(const Problem& problem, std::uint32_t depth,
                                 std::uint64_t effort) {
  const auto targets = static_cast<double>(problem.targets.size());
  const double rows = (depth + 1.0) * std::exp2(targets);
  // Splits are vector code, and far cheaper than following channels.
  const double work = (depth + 1.0) * std::pow(3, targets) * (problem.graph.routers() / 8.0 + 4) +
                      2 * rows * static_cast<double>(problem.graph.channel_slots());
  if (work > static_cast<double>(effort) || rows * problem.graph.routers() > kMostEntries ||
      std::min<double>(depth * targets, problem.graph.routers()) >= kNoTree) {
    return std::nullopt;
  }
  SteinerTable table(problem);
  while (table.deepen() && table.depth() < depth) {
  }
  std::uint32_t shallowest = 0;
  while (table.links(shallowest) > table.links(table.depth())) ++shallowest;
  return shortest_paths(problem, table.routers_used(shallowest));
}

}  // namespace weft::detail::cast
