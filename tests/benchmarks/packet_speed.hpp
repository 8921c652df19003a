#pragma once

#include <ctime>
#include <weft/base/error.hpp>
#include <weft/systemc/packet_network.hpp>

#include "systemc/modules/kernel.hpp"
#include "systemc/tlm/timeline.hpp"
#include "traffic/injector.hpp"

namespace weft {

using namespace detail;

/// A SystemC design that offers random packets in every cycle, and sums their latencies.
class PacketBench final : public sc_core::sc_module {
 public:
  std::uint64_t offered = 0;
  std::uint64_t delivered = 0;
  std::uint64_t latency = 0;

  PacketBench(const sc_core::sc_module_name& name, const Fabric& fabric, const Workload& workload,
              const Fidelity& fidelity, const sc_core::sc_time& period)
      : sc_module(name),
        period_(period),
        injector_(fabric, workload, make_pattern("uniform", fabric.topology(), 1)),
        network_("network", fabric, period, fidelity, [this](const Delivery& delivery) {
          ++delivered;
          latency += ticks_now() / period_.value() - raw(delivery.packet.created);
        }) {
    SC_METHOD(offer);
  }

 private:
  SC_HAS_PROCESS(PacketBench);

  void offer() {
    injector_.create(packets_);
    for (const Packet& packet : packets_) network_.send(packet);
    offered += packets_.size();
    next_trigger(period_);
  }

  sc_core::sc_time period_;
  Injector injector_;
  std::vector<Packet> packets_;
  PacketNetwork network_;
};

/// Cycles a second of processor time, with elaboration.
inline double packet_speed(const Fabric& fabric, const Workload& workload, const Fidelity& fidelity,
                           std::uint64_t cycles) {
  const std::clock_t start = std::clock();
  const Kernel kernel;
  const Kernel::Scope scope(kernel);
  const sc_core::sc_time period(1, sc_core::SC_NS);
  const PacketBench bench("bench", fabric, workload, fidelity, period);
  sc_core::sc_start(period * static_cast<double>(cycles));
  constexpr std::uint64_t kMostInFlight = 1000;
  if (bench.offered - bench.delivered > kMostInFlight)
    throw InputError("the network delivered {} of {} packets", bench.delivered, bench.offered);
  return static_cast<double>(cycles) * CLOCKS_PER_SEC / static_cast<double>(std::clock() - start);
}

}  // namespace weft
