#include "traffic/collective_schedule.hpp"

#include <algorithm>
#include <bit>

namespace weft::detail {
namespace {

using Schedule = CollectiveSchedule;
using Step = Schedule::Step;
using Algorithm = CollectiveAlgorithm;

struct Range {
  std::uint64_t first;
  std::uint64_t flits;
};

void send(Step& step, std::uint32_t to, std::uint32_t at_step, Range range) {
  if (range.flits > 0) step.sends.push_back({to, at_step, range.first, range.flits});
}

std::uint32_t segments_of(const Schedule& plan) {
  return static_cast<std::uint32_t>((plan.flits + plan.segment - 1) / plan.segment);
}

Range segment_at(const Schedule& plan, std::uint32_t segment) {
  return {segment * plan.segment, std::min(plan.segment, plan.flits - segment * plan.segment)};
}

// Each rank sends a segment to every other in turn, starting with the next. Whole blocks at a time
// would crowd a few links after another.
bool direct(const Schedule& plan, std::uint32_t rank, std::uint32_t index, Step& step) {
  const std::uint32_t others = plan.ranks - 1;
  if (index / others >= segments_of(plan) || (plan.collective == Collective::scatter && rank != 0))
    return false;
  const std::uint32_t to = (rank + index % others + 1) % plan.ranks;
  const std::uint32_t block = plan.collective == Collective::all_gather ? rank : to;
  const Range range = segment_at(plan, index / others);
  send(step, to, Schedule::kLast, {block * plan.flits + range.first, range.flits});
  return true;
}

// A block goes round once to be gathered, or for an all-reduce twice: to be summed, and to spread.
bool ring(const Schedule& plan, std::uint32_t rank, std::uint32_t index, Step& step) {
  const std::uint32_t ranks = plan.ranks;
  const bool reduces = plan.collective == Collective::all_reduce;
  const std::uint32_t moves = (reduces ? 2 : 1) * (ranks - 1);
  if (index > moves) return false;
  const std::uint64_t block = (rank + 2 * ranks - index) % ranks;
  const std::uint64_t whole = reduces ? plan.flits : plan.flits * ranks;
  const auto start = [&](std::uint64_t at) {
    return whole / ranks * at + whole % ranks * at / ranks;
  };
  const Range range{start(block), start(block + 1) - start(block)};
  step.awaits = index > 0 ? range.flits : 0;
  if (index < moves) send(step, (rank + 1) % ranks, index + 1, range);
  return true;
}

// Segments flow up a tree to be summed, if the collective does that, and then down. A tree of one
// child to a rank is a chain.
bool tree(const Schedule& plan, std::uint32_t rank, std::uint32_t index, Step& step) {
  const std::uint32_t fan = plan.algorithm == Algorithm::tree ? 2 : 1;
  const std::uint32_t segments = segments_of(plan);
  const std::uint32_t upward = plan.collective == Collective::all_reduce ? segments : 0;
  if (index >= (rank == 0 ? segments : upward + segments)) return false;
  const std::uint32_t segment = index % segments;
  const Range range = segment_at(plan, segment);
  const std::uint32_t first_child = std::min(plan.ranks, fan * rank + 1);
  const std::uint32_t children = std::min(fan, plan.ranks - first_child);
  step.awaits = range.flits * (index < upward ? children : rank == 0 ? 0 : 1);
  if (index < upward && rank != 0) {
    send(step, (rank - 1) / fan, index, range);
    return true;
  }
  for (std::uint32_t child = first_child; child < first_child + children; ++child)
    send(step, child, upward + segment, range);
  return true;
}

// The part of the vector that a rank still sums after some rounds of halving.
Range kept(const Schedule& plan, std::uint32_t rank, std::uint32_t rounds) {
  Range range{0, plan.flits};
  for (std::uint32_t bit = 0; bit < rounds; ++bit) {
    const std::uint64_t half = range.flits / 2;
    range = (rank >> bit & 1) == 0 ? Range{range.first, half}
                                   : Range{range.first + half, range.flits - half};
  }
  return range;
}

// The nearest partners swap the most. Ranks beyond a power of two hand their vector to another
// first, and get the sum back last.
bool halving_doubling(const Schedule& plan, std::uint32_t rank, std::uint32_t index, Step& step) {
  const std::uint32_t core = std::bit_floor(plan.ranks);
  const auto rounds = static_cast<std::uint32_t>(std::countr_zero(core));
  const Range whole{0, plan.flits};
  const bool has_guest = rank + core < plan.ranks;
  if (rank >= core) {
    if (index == 0) send(step, rank - core, 0, whole);
    step.awaits = index == 1 ? plan.flits : 0;
    return index < 2;
  }
  if (index > 2 * rounds) return false;
  if (index < rounds) {
    step.awaits = index > 0 || has_guest ? kept(plan, rank, index).flits : 0;
    const std::uint32_t partner = rank ^ 1U << index;
    send(step, partner, index + 1, kept(plan, partner, index + 1));
    return true;
  }
  const std::uint32_t level = 2 * rounds - index;
  step.awaits = index == rounds ? kept(plan, rank, level).flits
                                : kept(plan, rank ^ 1U << level, level + 1).flits;
  if (level > 0) send(step, rank ^ 1U << (level - 1), index + 1, kept(plan, rank, level));
  if (level == 0 && has_guest) send(step, rank + core, 1, whole);
  return true;
}

}  // namespace

std::vector<CollectiveAlgorithm> algorithms_of(Collective collective) {
  switch (collective) {
    case Collective::broadcast:
      return {Algorithm::tree, Algorithm::ring};
    case Collective::all_gather:
      return {Algorithm::ring, Algorithm::direct};
    case Collective::all_reduce:
      return {Algorithm::ring, Algorithm::tree, Algorithm::halving_doubling};
    default:
      return {Algorithm::direct};
  }
}

bool CollectiveSchedule::step(std::uint32_t rank, std::uint32_t index, Step& step) const {
  step.awaits = 0;
  step.sends.clear();
  if (algorithm == Algorithm::direct) return direct(*this, rank, index, step);
  if (algorithm == Algorithm::halving_doubling) return halving_doubling(*this, rank, index, step);
  if (algorithm == Algorithm::tree || collective == Collective::broadcast)
    return tree(*this, rank, index, step);
  return ring(*this, rank, index, step);
}

}  // namespace weft::detail
