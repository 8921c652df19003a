#include "analysis/multistage/path_choice.hpp"

#include <algorithm>

#include "analysis/multistage/claims.hpp"
#include "analysis/multistage/looping.hpp"
#include "analysis/multistage/path_finder.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t kMaxSearchedPairs = 512;
constexpr std::size_t kMaxAlternatives = 1024;
constexpr std::uint64_t kWorkLimit = 50'000'000;

// The waiting pairs that come first for both their source and their destination.
std::vector<std::uint32_t> partial_permutation(std::uint32_t ports, const std::vector<Pair>& pairs,
                                               const std::vector<std::uint32_t>& waiting) {
  std::vector<bool> source_used(ports);
  std::vector<bool> destination_used(ports);
  std::vector<std::uint32_t> chosen;
  for (const std::uint32_t index : waiting) {
    const auto [source, destination] = pairs[index];
    if (source_used[raw(source)] || destination_used[raw(destination)]) continue;
    source_used[raw(source)] = destination_used[raw(destination)] = true;
    chosen.push_back(index);
  }
  return chosen;
}

// Fills one pass after another: by looping where that applies, and then with whatever still fits.
PathChoice pack_greedily(const SwitchFabric& fabric, const std::vector<Pair>& pairs,
                         const Faults& faults) {
  const StagedNetwork& network = fabric.staged();
  PathChoice choice{std::vector<Tag>(pairs.size()),
                    {std::vector<std::uint32_t>(pairs.size(), ~0U)}};
  PathFinder finder(fabric, faults);
  for (std::vector<std::uint32_t> waiting = identity(pairs.size()); !waiting.empty();
       ++choice.passes.count) {
    std::vector<bool> served(network.ports());
    std::vector<std::uint32_t> placed;
    const auto place = [&](std::uint32_t index, Tag tag) {
      finder.hold(pairs[index].source, tag);
      served[raw(pairs[index].destination)] = true;
      choice.tags[index] = tag;
      choice.passes.colors[index] = choice.passes.count;
      placed.push_back(index);
    };
    if (network.paths() == StagedNetwork::Paths::rearrangeable) {
      const auto chosen = partial_permutation(network.ports(), pairs, waiting);
      std::vector<Pair> subset;
      subset.reserve(chosen.size());
      for (const std::uint32_t index : chosen) subset.push_back(pairs[index]);
      const std::vector<Tag> tags = looping_tags(network, subset);
      if (subset.size() == pairs.size() && faults.empty() && !Claims(fabric).share_control_bits()) {
        return {tags, {std::vector<std::uint32_t>(pairs.size()), 1}};
      }
      for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (finder.is_free(subset[i].source, tags[i])) place(chosen[i], tags[i]);
      }
    }
    for (const std::uint32_t index : waiting) {
      if (served[raw(pairs[index].destination)]) continue;
      for (const Tag tag : finder.free_paths(pairs[index], 1)) place(index, tag);
    }
    for (const std::uint32_t index : placed)
      finder.release(pairs[index].source, choice.tags[index]);
    std::erase_if(waiting, [&](std::uint32_t index) { return choice.passes.colors[index] != ~0U; });
  }
  return choice;
}

// Backtracking for a single pass, always with the pair that has the fewest free paths.
class OnePassSearch {
 public:
  OnePassSearch(const SwitchFabric& fabric, const std::vector<Pair>& pairs, const Faults& faults)
      : pairs_(pairs),
        finder_(fabric, faults),
        open_(identity(pairs.size())),
        tags_(pairs.size()) {}

  bool run() {
    if (open_.empty()) return true;
    std::size_t tightest = 0;
    std::vector<Tag> options = finder_.free_paths(pairs_[open_[0]], kMaxAlternatives);
    for (std::size_t i = 1; i < open_.size() && options.size() > 1; ++i) {
      std::vector<Tag> others = finder_.free_paths(pairs_[open_[i]], options.size());
      if (others.size() == options.size()) continue;
      tightest = i;
      options = std::move(others);
    }
    if (options.size() == kMaxAlternatives) exhaustive_ = false;
    const std::uint32_t index = open_[tightest];
    open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(tightest));
    for (const Tag tag : options) {
      if (finder_.work() > kWorkLimit) {
        exhaustive_ = false;
        break;
      }
      finder_.hold(pairs_[index].source, tags_[index] = tag);
      if (run()) return true;
      finder_.release(pairs_[index].source, tag);
    }
    open_.insert(open_.begin() + static_cast<std::ptrdiff_t>(tightest), index);
    return false;
  }

  bool exhaustive() const { return exhaustive_; }
  const std::vector<Tag>& tags() const { return tags_; }

 private:
  const std::vector<Pair>& pairs_;
  PathFinder finder_;
  std::vector<std::uint32_t> open_;
  std::vector<Tag> tags_;
  bool exhaustive_ = true;
};

}  // namespace

PathChoice choose_paths(const SwitchFabric& fabric, const std::vector<Pair>& pairs,
                        const Faults& faults) {
  PathChoice choice = pack_greedily(fabric, pairs, faults);
  std::vector<std::uint32_t> senders(fabric.terminals());
  for (const Pair& pair : pairs)
    choice.passes.lower_bound =
        std::max(choice.passes.lower_bound, ++senders[raw(pair.destination)]);
  if (choice.passes.proven() || choice.passes.lower_bound > 1 || pairs.size() > kMaxSearchedPairs)
    return choice;

  OnePassSearch search(fabric, pairs, faults);
  if (search.run()) return {search.tags(), {std::vector<std::uint32_t>(pairs.size()), 1, 1}};
  if (search.exhaustive()) choice.passes.lower_bound = 2;
  return choice;
}

}  // namespace weft::detail
