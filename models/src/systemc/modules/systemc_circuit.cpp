#include <optional>
#include <weft/analysis/deadlock.hpp>
#include <weft/systemc/systemc_circuit.hpp>

#include "sim/circuit/circuit_links.hpp"
#include "systemc/modules/fabric_streams.hpp"
#include "systemc/modules/kernel.hpp"

namespace weft {

using namespace detail;

namespace {

// The clock rises in the middle of each period, so that inputs settle in the first quarter.
struct Bench final : sc_core::sc_module {
  Bench(const sc_core::sc_module_name& name, const Fabric& fabric, const RouterMaker& make_router)
      : sc_module(name), streams(fabric, period, make_router) {
    streams.module().clock(clock);
  }

  sc_core::sc_time period{10, sc_core::SC_NS};
  sc_core::sc_time quarter = period / 4;
  sc_core::sc_clock clock{"clock", period, 0.5, period / 2};
  FabricStreams streams;
};

class SystemcCircuit final : public Circuit {
 public:
  SystemcCircuit(const Fabric& fabric, const RouterMaker& make_router) {
    // SystemC does not recover from an exception in elaboration.
    require_circuit_size(fabric);
    const Kernel::Scope scope(kernel_);
    bench_.emplace("bench", fabric, make_router);
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
  }
  SystemcCircuit(const SystemcCircuit&) = delete;
  SystemcCircuit& operator=(const SystemcCircuit&) = delete;

  ~SystemcCircuit() override {
    const Kernel::Scope scope(kernel_);
    bench_.reset();
  }

  void set_switches(const Settings& settings) override {
    const Kernel::Scope scope(kernel_);
    bench_->streams.module().set_switches(settings);
  }

  void settle(Snapshot& snapshot) override {
    const Kernel::Scope scope(kernel_);
    bench_->streams.drive(snapshot);
    if (!std::exchange(settled_, true)) sc_core::sc_start(bench_->quarter);
    while (sc_core::sc_pending_activity_at_current_time()) sc_core::sc_start(sc_core::SC_ZERO_TIME);
    bench_->streams.sample(snapshot);
  }

  void probe(Snapshot& snapshot) override {
    bench_->streams.module().probe(Cycle{cycle_}, snapshot);
  }

  void clock() override {
    const Kernel::Scope scope(kernel_);
    sc_core::sc_start(bench_->period - bench_->quarter);
    ++cycle_;
    settled_ = false;
  }

 private:
  Kernel kernel_;
  std::optional<Bench> bench_;
  std::uint64_t cycle_ = 0;
  bool settled_ = false;  // in this cycle
};

}  // namespace

std::unique_ptr<Circuit> make_systemc_circuit(const SafeFabric& fabric) {
  return make_systemc_circuit(fabric, {});
}

std::unique_ptr<Circuit> make_systemc_circuit(const SafeFabric& fabric,
                                              const RouterMaker& make_router) {
  return std::make_unique<SystemcCircuit>(fabric, make_router);
}

}  // namespace weft
