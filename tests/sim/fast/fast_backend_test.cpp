#include <weft/sim/fast_backend.hpp>

#include "support/support.hpp"

namespace weft::test {
namespace {

// Always the same way round a one-way ring. With `dateline`, VC 1 is for packets that have router 0
// still ahead, which breaks the cycle of waiting.
class RoundTheRing final : public Routing {
 public:
  explicit RoundTheRing(bool dateline) : dateline_(dateline) {}

  void route(const RouteBatch& batch) const override {
    for (std::size_t i = 0; i < batch.size; ++i) {
      const Address here = batch.routers[i];
      const Address goal = batch.destinations[i];
      const Hop onward{Port{0}, static_cast<VcSet>(dateline_ && goal < here ? 2 : 1)};
      batch.first[i] = (here == goal ? Hop{Port{1}, first_vcs(2), true} : onward).packed();
    }
  }

 private:
  bool dateline_;
};

Fabric ring(bool dateline, Hardware hardware = {}) {
  return Fabric(parse_topology("uniring:5"), std::move(hardware),
                std::make_shared<RoundTheRing>(dateline));
}

TEST(FastBackend, RefusesAUsersRoutingThatCanDeadlock) {
  EXPECT_THAT(error_of([] { make_fast_backend(ring(false)); }), HasSubstr("deadlock"));
  EXPECT_EQ(error_of([] { make_fast_backend(ring(true)); }), "no error");
}

TEST(FastBackend, RunsThatRoutingOnRequestAndFindsTheRingOfWaiting) {
  Hardware hardware;
  hardware.allow_deadlock = true;
  for (const bool dateline : {false, true}) {
    const auto backend = make_fast_backend(ring(dateline, hardware));
    std::vector<Packet> packets;
    packets.reserve(5);
    for (std::uint32_t node = 0; node < 5; ++node)
      packets.push_back({node, {}, Node{node}, Node{(node + 3) % 5}, 100});
    Events events;
    for (int cycle = 0; cycle < 60; ++cycle)
      backend->step(std::span(packets).first(cycle == 0 ? 5 : 0), events);
    EXPECT_EQ(backend->find_deadlock().empty(), dateline);
  }
}

}  // namespace
}  // namespace weft::test
