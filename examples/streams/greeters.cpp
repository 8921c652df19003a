// A torus in a SystemC platform of your own: each terminal greets the one five further on.
#include <deque>
#include <iostream>
#include <weft/systemc/fabric_module.hpp>

namespace {

constexpr std::uint32_t kTerminals = 16;

class Greeter final : public weft::ClockedModule {
 public:
  weft::StreamOut out{"out", this};
  weft::StreamIn in{"in", this};
  bool greeted = false;

  Greeter(const sc_core::sc_module_name& name, std::uint32_t node, const sc_core::sc_time& period)
      : ClockedModule(name, period), node_(node) {
    greeting_.last = true;
    greeting_.tag = (node + 5) % kTerminals;
    greeting_.data[0] = node;
  }

 private:
  void settle() override {
    out.offer(sent_ ? nullptr : &greeting_);
    in.set_ready(true);
  }

  bool tick(weft::Cycle cycle) override {
    if (in.state().moves()) {
      std::cout << "cycle " << raw(cycle) << ": " << node_ << " hears from " << in.flit()->data[0]
                << '\n';
      greeted = (in.flit()->data[0] + 5) % kTerminals == node_;
    }
    if (out.state().moves()) {
      sent_ = true;
      unsettle();
    }
    return !sent_;
  }

  std::uint32_t node_;
  weft::Flit greeting_;
  bool sent_ = false;
};

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
  const sc_core::sc_time period(1, sc_core::SC_NS);
  sc_core::sc_clock clock("clock", period, 0.5, period / 2);
  weft::FabricModule torus("torus", weft::Fabric(weft::parse_topology("torus:4x4")), period);
  torus.clock(clock);

  std::deque<Greeter> greeters;
  for (std::uint32_t node = 0; node < kTerminals; ++node) {
    Greeter& greeter = greeters.emplace_back(sc_core::sc_gen_unique_name("greeter"), node, period);
    greeter.clock(clock);
    greeter.out.socket.bind(torus.input(weft::Node{node}));
    torus.output(weft::Node{node}).bind(greeter.in.socket);
  }
  sc_core::sc_start(50 * period);
  return std::all_of(greeters.begin(), greeters.end(),
                     [](const Greeter& greeter) { return greeter.greeted; })
             ? 0
             : 1;
}
