#include <optional>
#include <weft/base/error.hpp>
#include <weft/testbenches/pin_model.hpp>
#include <weft/testbenches/rtl_pins.hpp>

#include "fabric/router_fabric.hpp"
#include "hardware/router.hpp"

namespace weft {

using namespace detail;

namespace {

class RouterPinModel final : public PinModel, Router::Outputs {
 public:
  RouterPinModel(const Fabric& fabric, Node node)
      : fabric_(fabric),
        node_(node),
        constants_(router_constants(fabric, node)),
        layout_(fabric),
        pins_(add_ports()),
        router_(std::in_place, fabric_, node) {}

 private:
  RouterPins add_ports() {
    for (const auto& [name, bits] : constants_) add(name, bits.size());
    for (const char* name : {"in_valid_i", "in_credit_o", "out_valid_o", "out_credit_i"})
      add(name, ports_ * vcs_);
    for (const char* name : {"in_flit_i", "out_flit_o"}) add(name, ports_ * layout_.bits());
    return {fabric_, *this};
  }

  void reset() override {
    router_.emplace(fabric_, node_);
    clear_outputs();
    checked_ = false;
  }

  void settle() override {}

  void tick() override {
    if (!std::exchange(checked_, true)) check_constants();
    clear_outputs();
    router_->allocate(*this);
    for (std::uint32_t port = 0; port < ports_; ++port) {
      const LinkPins& in = pins_.in[port];
      if (const std::uint64_t valid = in.valid.get(vcs_); valid != 0) {
        layout_.read(in.flit, flit_);
        router_->deliver_flit(Port{port}, first_vc(valid), flit_);
      }
      if (const std::uint64_t credit = pins_.out[port].back.get(vcs_); credit != 0)
        router_->deliver_credit(Port{port}, first_vc(credit));
    }
  }

  void send_flit(Port port, Vc vc, const Flit& flit) override {
    (pins_.out[raw(port)].valid + raw(vc)).set(1);
    layout_.write(pins_.out[raw(port)].flit, flit);
  }
  void send_credit(Port port, Vc vc) override { (pins_.in[raw(port)].back + raw(vc)).set(1); }

  void clear_outputs() {
    for (std::uint32_t port = 0; port < ports_; ++port) {
      pins_.out[port].valid.set(0, vcs_);
      pins_.in[port].back.set(0, vcs_);
    }
  }

  void check_constants() {
    for (const auto& [name, bits] : constants_) {
      if (Pins(*this, name).get_each(bits.size()) == bits) continue;
      throw InputError(
          "{} is not that of router {}, so the RTL would route differently; drive it from "
          "router_constants",
          name, raw(node_));
    }
  }

  Fabric fabric_;
  Node node_;
  std::uint32_t ports_ = fabric_.wiring().ports();
  std::uint32_t vcs_ = fabric_.vcs();
  RouterConstants constants_;
  FlitLayout layout_;
  RouterPins pins_;
  std::optional<Router> router_;
  Flit flit_;
  bool checked_ = false;
};

}  // namespace

std::unique_ptr<PinModel> make_router_pins(const Fabric& fabric, Node node) {
  require_router(fabric, node);
  return std::make_unique<RouterPinModel>(fabric, node);
}

}  // namespace weft
