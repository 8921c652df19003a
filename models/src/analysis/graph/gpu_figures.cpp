#include <algorithm>
#include <bit>
#include <numeric>
#include <weft/analysis/metrics.hpp>

namespace weft {
namespace {

using Links = std::vector<std::vector<std::uint32_t>>;
using Ring = std::vector<std::uint32_t>;

constexpr std::int64_t kMostSteps = 20'000'000;
constexpr std::size_t kMostRingNodes = 8192;

// Two fully connected fours, and a bond from each GPU to a different one of the other four.
bool is_hybrid_cube_mesh(const Links& links) {
  for (std::uint32_t four = 0; links.size() == 8 && four < 256; ++four) {
    bool fits = std::popcount(four) == 4;
    for (std::uint32_t gpu = 0; fits && gpu < 8; ++gpu) {
      std::uint32_t peers = 0;
      for (std::uint32_t peer = 0; peer < 8; ++peer)
        peers |= (links[gpu][peer] > 0 ? 1U : 0U) << peer;
      const std::uint32_t own = (four >> gpu & 1) != 0 ? four : ~four;
      fits = std::popcount(peers & own) == 3 && std::popcount(peers & ~own) == 1;
    }
    if (fits) return true;
  }
  return false;
}

// Builds one ring after another, along the bonds with the most links left, and backs up when stuck.
class RingSearch {
 public:
  RingSearch(Links links, std::size_t most) : links_(std::move(links)), most_(most) {}

  void run() { start_ring(); }
  bool exhaustive() const { return steps_ > 0; }
  std::vector<Ring> best;

 private:
  void start_ring() {
    if (rings_.size() > best.size()) best = rings_;
    if (best.size() == most_) return;
    Ring ring{0};
    std::vector<bool> visited(links_.size());
    visited[0] = true;
    extend(ring, visited);
  }

  void extend(Ring& ring, std::vector<bool>& visited) {
    const std::uint32_t here = ring.back();
    const bool closes = ring.size() == links_.size();
    steps_ -= static_cast<std::int64_t>(links_.size());
    std::vector<std::uint32_t> choices;
    for (std::uint32_t next = 0; next < links_.size(); ++next) {
      if (links_[here][next] > 0 && (closes ? next == 0 : !visited[next])) choices.push_back(next);
    }
    std::stable_sort(choices.begin(), choices.end(),
                     [&](auto one, auto other) { return links_[here][one] > links_[here][other]; });
    for (auto next = choices.begin(); next != choices.end() && best.size() < most_ && steps_ > 0;
         ++next) {
      links_[*next][here] = --links_[here][*next];
      if (closes) {
        rings_.push_back(ring);
        start_ring();
        rings_.pop_back();
      } else {
        ring.push_back(*next);
        visited[*next] = true;
        extend(ring, visited);
        visited[*next] = false;
        ring.pop_back();
      }
      links_[*next][here] = ++links_[here][*next];
    }
  }

  Links links_;
  std::size_t most_;
  std::vector<Ring> rings_;
  std::int64_t steps_ = kMostSteps;
};

}  // namespace

GpuFigures gpu_figures(const GpuSystem& gpus) {
  const Links& links = gpus.links;
  std::uint32_t fewest_links = ~0U;
  for (const auto& row : links)
    fewest_links =
        std::min(fewest_links, gpus.switched ? *std::max_element(row.begin(), row.end())
                                             : std::accumulate(row.begin(), row.end(), 0U));

  GpuFigures figures{gpus.switched                ? "nvswitch"
                     : is_hybrid_cube_mesh(links) ? "hybrid_cube_mesh"
                                                  : "",
                     {},
                     true};
  // A ring of two uses one link both ways. Any longer one takes two links of each GPU.
  const std::size_t most = links.size() == 2 ? fewest_links : fewest_links / 2;
  if (gpus.switched || links.size() <= 2) {
    figures.rings.assign(most, identity(links.size()));
    return figures;
  }
  RingSearch search(links, std::min(most, kMostRingNodes / links.size()));
  search.run();
  figures.rings = std::move(search.best);
  figures.rings_proven =
      figures.rings.size() == most ||
      (search.exhaustive() && figures.rings.size() < kMostRingNodes / links.size());
  return figures;
}

}  // namespace weft
