#include <map>

#include "formats/description/description_runs.hpp"
#include "support/support.hpp"
#include "traffic/collective_schedule.hpp"

namespace weft::test {
namespace {

using Schedule = CollectiveSchedule;

// Carries out a schedule on data. A flit's value is the set of ranks whose data it holds, and the
// place that it started in.
class DataFlow {
 public:
  struct Value {
    std::uint32_t ranks = 0;
    std::uint64_t origin = 0;
    bool operator==(const Value&) const = default;
  };

  explicit DataFlow(const Schedule& plan) : plan_(plan), buffers_(plan.ranks), steps_(plan.ranks) {
    for (std::uint32_t rank = 0; rank < plan.ranks; ++rank) {
      for (std::uint64_t place = 0; place < plan.flits * plan.ranks; ++place) {
        if (starts_with(rank, place)) buffers_[rank][place] = {1U << rank, place};
      }
    }
    for (bool moved = true; moved;) {
      moved = false;
      for (std::uint32_t rank = 0; rank < plan.ranks; ++rank) moved = take_step(rank) || moved;
    }
    for (std::uint32_t rank = 0; rank < plan.ranks; ++rank) receive(rank, Schedule::kLast);
  }

  bool finished() const {
    Schedule::Step step;
    for (std::uint32_t rank = 0; rank < plan_.ranks; ++rank) {
      if (plan_.step(rank, steps_[rank], step)) return false;
    }
    return mail_.empty();
  }

  bool right() {
    for (std::uint32_t rank = 0; rank < plan_.ranks; ++rank) {
      for (std::uint64_t flit = 0; flit < plan_.flits; ++flit) {
        if (!holds_its_result(rank, flit)) return false;
      }
    }
    return true;
  }

 private:
  using Parcel = std::vector<std::pair<std::uint64_t, Value>>;

  bool is(Collective collective) const { return plan_.collective == collective; }

  bool starts_with(std::uint32_t rank, std::uint64_t place) const {
    if (is(Collective::all_gather)) return place / plan_.flits == rank;
    return rank == 0 || is(Collective::all_reduce) || is(Collective::all_to_all);
  }

  bool holds_its_result(std::uint32_t rank, std::uint64_t flit) {
    auto& buffer = buffers_[rank];
    const std::uint64_t own = rank * plan_.flits + flit;
    if (is(Collective::broadcast)) return buffer[flit] == Value{1, flit};
    if (is(Collective::scatter)) return buffer[own] == Value{1, own};
    const std::uint32_t everyone = (1U << plan_.ranks) - 1;
    if (is(Collective::all_reduce)) return buffer[flit] == Value{everyone, flit};
    if (is(Collective::all_to_all)) return buffer[own] == Value{everyone, own};
    for (std::uint32_t other = 0; other < plan_.ranks; ++other) {
      const std::uint64_t place = other * plan_.flits + flit;
      if (buffer[place] != Value{1U << other, place}) return false;
    }
    return true;
  }

  // A part of a sum adds to what is there, and no rank may count twice. A whole sum replaces it.
  void receive(std::uint32_t rank, std::uint32_t step) {
    for (const auto& [place, value] : mail_[{rank, step}]) {
      Value& held = buffers_[rank][place];
      EXPECT_TRUE(value.ranks == (1U << plan_.ranks) - 1 || (held.ranks & value.ranks) == 0);
      held = {held.ranks | value.ranks, value.origin};
    }
    mail_.erase({rank, step});
  }

  bool take_step(std::uint32_t rank) {
    Schedule::Step step;
    if (!plan_.step(rank, steps_[rank], step) || mail_[{rank, steps_[rank]}].size() != step.awaits)
      return false;
    receive(rank, steps_[rank]++);
    for (const Schedule::Send& send : step.sends) {
      for (std::uint64_t place = send.first; place < send.first + send.flits; ++place)
        mail_[{send.to, send.step}].emplace_back(place, buffers_[rank].at(place));
    }
    return true;
  }

  Schedule plan_;
  std::vector<std::map<std::uint64_t, Value>> buffers_;
  std::vector<std::uint32_t> steps_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Parcel> mail_;
};

std::vector<std::pair<Collective, CollectiveAlgorithm>> all_algorithms() {
  std::vector<std::pair<Collective, CollectiveAlgorithm>> all;
  for (std::size_t kind = 0; kind < kCollectiveNames.size(); ++kind) {
    for (const CollectiveAlgorithm algorithm : algorithms_of(static_cast<Collective>(kind)))
      all.emplace_back(static_cast<Collective>(kind), algorithm);
  }
  return all;
}

CollectiveResult run(const std::string& text) {
  return simulate(described(text)).collective.value();
}

TEST(Collective, EveryScheduleLeavesTheRightDataAtEveryRank) {
  for (const auto& [collective, algorithm] : all_algorithms()) {
    for (std::uint32_t ranks = 2; ranks <= 17; ++ranks) {
      for (const std::uint64_t flits : {1, 7, 40}) {
        DataFlow flow({collective, algorithm, ranks, flits, 3});
        EXPECT_TRUE(flow.finished() && flow.right())
            << to_string(collective) << ' ' << to_string(algorithm) << ' ' << ranks << ' ' << flits;
      }
    }
  }
}

// B flits take B + 3 cycles through a crossbar and B + 5 over one hop, and the next step starts a
// cycle later.
TEST(Collective, TimesMatchTheTextbookFormulas) {
  EXPECT_EQ(run("ring:8 collective=all-reduce message-flits=800").completion, 14 * (100 + 6) - 1);
  EXPECT_EQ(run("torus:4x4 collective=all-gather message-flits=40").completion, 15 * (40 + 6) - 1);
  EXPECT_EQ(run("hypercube:3 collective=all-reduce algorithm=halving-doubling message-flits=800")
                .completion,
            2 * (400 + 200 + 100) + 6 * 6 - 1);
  EXPECT_EQ(run("line:5 collective=broadcast algorithm=ring message-flits=100").completion,
            96 + 4 * (4 + 6) - 1);
  EXPECT_EQ(run("crossbar:8 collective=scatter root=3 message-flits=20").completion, 7 * 20 + 3);
  EXPECT_EQ(run("omega:16 collective=all-to-all message-flits=8").completion, 15 * 8 - 1);
}

TEST(Collective, BoundsMatchTheTextbookFormulas) {
  EXPECT_EQ(run("ring:8 collective=all-reduce message-flits=800").lower_bound, 2 * 7 * 100 + 5);
  EXPECT_EQ(run("line:5 collective=broadcast message-flits=100").lower_bound, 4 * 2 + 100 + 3);
  EXPECT_EQ(run("crossbar:8 collective=scatter message-flits=20").lower_bound, 7 * 20 + 3);
  const CollectiveResult mesh = run("mesh:8x8 collective=all-to-all message-flits=4");
  EXPECT_EQ(mesh.lower_bound, 32 * 32 * 4 / 8 + 5);
  EXPECT_EQ(mesh.bound_by, "the bisection");
}

TEST(Collective, NoAlgorithmBeatsTheBound) {
  for (const char* fabric :
       {"line:2", "mesh:3x4 head-delay=2", "torus:3x3 concentration=2 routing=valiant", "uniring:5",
        "mesh:3x3 failed-routers=4", "tree:7 classes=2", "bus:5", "fattree:2,3 hop-cycles=5",
        "clos:2,2,3", "omega:8", "benes:8 stage-registers", "dgx-1", "dgx-1 failed-links=0-3",
        "dgx-1 concentration=2 classes=2"}) {
    for (const auto& [collective, algorithm] : all_algorithms()) {
      for (const int flits : {1, 13, 200}) {
        const std::string text =
            fmt::format("{} collective={} algorithm={} message-flits={} root=1", fabric,
                        to_string(collective), to_string(algorithm), flits);
        const CollectiveResult result = run(text);
        EXPECT_GE(result.completion, result.lower_bound) << text;
      }
    }
  }
}

std::uint64_t all_reduce_on(GpuSystem gpus, const char* algorithm) {
  Description description;
  description.topology = make_topology("gpus", std::move(gpus));
  description.set("collective", "all-reduce");
  description.set("algorithm", algorithm);
  description.set("message-flits", "28800");
  return simulate(description).collective.value().completion;
}

TEST(Collective, ABondOfKLinksHasKTimesTheBandwidth) {
  for (const std::uint32_t k : {1, 2, 3, 6}) {
    const std::vector<std::vector<std::uint32_t>> full{
        {0, k, k, k}, {k, 0, k, k}, {k, k, 0, k}, {k, k, k, 0}};
    const double one_way = 2 * 3 * 7200.0 / k;
    EXPECT_NEAR(all_reduce_on({{{0, k}, {k, 0}}, false, {}}, "ring"), 28800.0 / k, 40);
    EXPECT_NEAR(all_reduce_on({{{0, k, 0, k}, {k, 0, k, 0}, {0, k, 0, k}, {k, 0, k, 0}}, false, {}},
                              "ring"),
                one_way / 2, 50);
    EXPECT_NEAR(all_reduce_on({full, false, {}}, "halving-doubling"), one_way, 50);
    EXPECT_NEAR(all_reduce_on({full, true, {}}, "ring"), one_way, 60);
  }
  // Three rings, each used both ways, take all six links of each GPU.
  EXPECT_NEAR(run("dgx-1 collective=all-reduce message-flits=48000").completion, 14 * 1000, 100);
}

TEST(Collective, WhatCannotRunIsRefused) {
  const auto refusal = [](const char* text) { return error_of([&] { run(text); }); };
  EXPECT_THAT(refusal("ring:4 collective=scatter algorithm=tree"), HasSubstr("use direct"));
  EXPECT_THAT(refusal("ring:4 collective=broadcast root=4"), HasSubstr("--root"));
  EXPECT_THAT(refusal("line:4 failed-links=1-2 collective=all-gather"), HasSubstr("no route"));
  EXPECT_THAT(refusal("omega:4 on-conflict=drop collective=scatter"), HasSubstr("--on-conflict"));
  EXPECT_THAT(refusal("omega:4 control=switch collective=scatter"), HasSubstr("--control self"));
  EXPECT_THAT(refusal("mesh:16x16 collective=all-to-all message-flits=1e9"), HasSubstr("limit"));
}

}  // namespace
}  // namespace weft::test
