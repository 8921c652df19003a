// One Verilated router and one terminal, instanced and wired from C++. All their outputs to links
// are registers, so each cycle copies every link once.
#include <fmt/core.h>

#include <unordered_map>

#include "base/text.hpp"
#include "emit/rtl_tables.hpp"
#include "pins/rtl_pins.hpp"
#include "verilated/rtl_builds.hpp"

namespace weft::detail {
namespace {

enum Unit : std::size_t { kRouter, kTerminal };

class TiledRouters final : public VerilatedCircuit {
 public:
  TiledRouters(const RouterFabric& fabric, const RtlOptions& options)
      : VerilatedCircuit(options, router_units(fabric)),
        fabric_(fabric),
        layout_(fabric),
        vcs_(fabric.vcs()) {
    for (std::uint32_t node = 0; node < fabric.wiring().routers(); ++node) add_router(Node{node});
    const RtlBits onward = onward_rows(fabric);
    for (std::uint32_t node = 0; node < fabric.terminals(); ++node)
      add_terminal(Node{node}, onward);
    for (std::size_t endpoint = 0; endpoint < senders_.size(); ++endpoint) {
      receivers_[endpoint].valid.set(0, vcs_);
      senders_[endpoint].back.set(0, vcs_);
      if (const std::uint32_t cycles = fabric.wiring().link_cycles(endpoint);
          cycles > Wiring::kTerminalCycles) {
        long_links_.try_emplace(endpoint, cycles - Wiring::kTerminalCycles,
                                layout_.bits() + 2 * vcs_);
      }
    }
    reset();
  }

  void settle(Snapshot& snapshot) override {
    const bool is_new_cycle = begin_cycle();
    if (is_new_cycle) copy_links();
    for (std::size_t node = 0; node < streams_.size(); ++node) {
      if (is_new_cycle && snapshot.inputs[node].valid == 0) streams_[node].stir(0);
      streams_[node].drive(0, snapshot.inputs[node], snapshot.outputs[node]);
    }
    for (harness::Instance* tile : tiles_) tile->eval();
    for (std::size_t node = 0; node < streams_.size(); ++node)
      streams_[node].sample(0, snapshot.inputs[node], snapshot.outputs[node]);
  }

  void probe(Snapshot& snapshot) override {
    for (std::uint32_t from = 0; from < senders_.size(); ++from) {
      const std::uint32_t to = fabric_.wiring().downstream(from);
      if (to != Wiring::kNone)
        LinkPins{receivers_[to].valid, receivers_[to].flit, senders_[from].back}.read(
            snapshot.links[from], layout_, vcs_);
    }
  }

 private:
  // The registers that weft_router_network puts on a long link, as a ring.
  class LongLink {
   public:
    LongLink(std::size_t registers, std::size_t bits)
        : registers_(registers),
          bytes_each_(divide_up(bits, 8)),
          storage_(registers * bytes_each_) {}

    void shift(const LinkPins& sender, const LinkPins& receiver, const TiledRouters& network) {
      const Pins first(&storage_[oldest_ * bytes_each_]);
      const LinkPins held{first, first + 2 * network.vcs_, first + network.vcs_};
      network.copy_flit(held, receiver);
      network.copy_flit(sender, held);
      sender.back.copy_from(held.back, network.vcs_);
      held.back.copy_from(receiver.back, network.vcs_);
      oldest_ = (oldest_ + 1) % registers_;
    }

   private:
    std::size_t registers_;
    std::size_t bytes_each_;
    std::vector<std::uint8_t> storage_;
    std::size_t oldest_ = 0;
  };

  void copy_flit(const LinkPins& from, const LinkPins& to) const {
    const std::uint64_t valid = from.valid.get(vcs_);
    to.valid.set(valid, vcs_);
    if (valid != 0) to.flit.copy_from(from.flit, layout_.bits());
  }

  void copy_link(const LinkPins& sender, const LinkPins& receiver) const {
    copy_flit(sender, receiver);
    sender.back.copy_from(receiver.back, vcs_);
  }

  void copy_links() {
    for (std::uint32_t from = 0; from < senders_.size(); ++from) {
      const std::uint32_t to = fabric_.wiring().downstream(from);
      if (to == Wiring::kNone) continue;
      const auto line = long_links_.find(from);
      line == long_links_.end() ? copy_link(senders_[from], receivers_[to])
                                : line->second.shift(senders_[from], receivers_[to], *this);
    }
  }

  void add_router(Node node) {
    harness::Instance& router =
        *tiles_.emplace_back(&instantiate(kRouter, fmt::format("router_{}", raw(node))));
    tie_router(router, fabric_, node);
    const RouterPins pins(fabric_, router);
    senders_.insert(senders_.end(), pins.out.begin(), pins.out.end());
    receivers_.insert(receivers_.end(), pins.in.begin(), pins.in.end());
  }

  void add_terminal(Node node, const RtlBits& onward) {
    harness::Instance& terminal =
        *tiles_.emplace_back(&instantiate(kTerminal, fmt::format("terminal_{}", raw(node))));
    Pins(terminal, "reaches_i").set_each(reach_row(fabric_, node), reach_bits(fabric_));
    Pins(terminal, "onward_i").set_each(onward, onward.size());
    streams_.emplace_back(fabric_, terminal).drive(0, {}, {});
    senders_.push_back(
        {{terminal, "inject_valid_o"}, {terminal, "inject_flit_o"}, {terminal, "inject_credit_i"}});
    receivers_.push_back(
        {{terminal, "eject_valid_i"}, {terminal, "eject_flit_i"}, {terminal, "eject_credit_o"}});
  }

  RouterFabric fabric_;
  FlitLayout layout_;
  std::uint32_t vcs_;
  std::vector<harness::Instance*> tiles_;
  std::vector<StreamPins> streams_;
  std::vector<LinkPins> senders_;  // by endpoint
  std::vector<LinkPins> receivers_;
  std::unordered_map<std::uint32_t, LongLink> long_links_;
};

}  // namespace

std::vector<VerilatorUnit> router_units(const RouterFabric& fabric) {
  return {{"weft_router", router_parameters(fabric), names_of(router_ports(fabric))},
          {"weft_terminal", terminal_parameters(fabric), names_of(terminal_ports(fabric))}};
}

std::unique_ptr<RtlCircuit> make_tiled_routers(const RouterFabric& fabric,
                                               const RtlOptions& options) {
  return std::make_unique<TiledRouters>(fabric, options);
}

}  // namespace weft::detail
