#pragma once

#include <functional>
#include <memory>
#include <systemc>
#include <weft/analysis/safe_fabric.hpp>
#include <weft/systemc/fidelity.hpp>

namespace weft {

namespace detail {
class IdlePaths;
class OfferCheck;
template <typename Item>
class Timeline;
}  // namespace detail

/// A fabric as one module that carries packets, at any fidelity. It has no clock, and gives the
/// kernel no event while it is empty. Terminals take whatever arrives at once.
class PacketNetwork final : public sc_core::sc_module {
 public:
  /// The longest packet.
  static constexpr std::uint32_t kMaxFlits = 255;
  using Receiver = std::function<void(const Delivery&)>;

  /// `receiver` is called from a method process, at the end of the cycle in which a tail leaves.
  PacketNetwork(const sc_core::sc_module_name& name, const SafeFabric& fabric,
                const sc_core::sc_time& period, const Fidelity& fidelity, Receiver receiver);
  ~PacketNetwork() override;

  /// Queues the packet at its source, in the first cycle that starts `delay` or more from now. Of
  /// one cycle's packets, the urgent go first. A packet that a switch drops is sent again.
  void send(Packet packet, const sc_core::sc_time& delay = sc_core::SC_ZERO_TIME,
            bool urgent = false);

  /// The cycles from the start of a packet to the end of its tail, in an idle network.
  std::uint64_t idle_cycles(const Packet& packet, std::uint64_t flits);

 private:
  SC_HAS_PROCESS(PacketNetwork);
  struct Modules;

  void deliver_computed();
  void run_backend();
  void run_modules();
  void take_offers();
  void end_cycle();
  void watch_progress();
  void schedule_cycle();

  std::unique_ptr<detail::OfferCheck> check_;
  std::unique_ptr<detail::IdlePaths> paths_;
  std::uint64_t period_;
  std::uint32_t credit_cycles_;
  Receiver receiver_;
  std::unique_ptr<Backend> backend_;
  std::unique_ptr<Modules> modules_;

  // By time of arrival if loosely timed, and otherwise by half cycle.
  std::unique_ptr<detail::Timeline<Packet>> waiting_;
  std::vector<Packet> offered_;
  Events events_;
  sc_core::sc_event due_;
  std::uint64_t cycle_ = 0;
  std::uint64_t copies_inside_ = 0;
  std::uint32_t cycles_stuck_ = 0;
  std::uint32_t cycles_to_rest_ = 0;  // until the last credit is home; 0 while at rest
};

}  // namespace weft
