#pragma once

#include <functional>
#include <weft/systemc/systemc_circuit.hpp>

namespace weft::test {

/// The model, with its inputs or outputs tampered with.
class Tampered final : public Circuit {
 public:
  using Change = std::function<void(Snapshot&)>;

  Tampered(const Fabric& fabric, Change before, Change after)
      : model_(make_systemc_circuit(fabric)),
        before_(std::move(before)),
        after_(std::move(after)) {}

  void set_switches(const Settings& settings) override { model_->set_switches(settings); }
  void settle(Snapshot& snapshot) override {
    Snapshot inner = snapshot;
    if (before_) before_(inner);
    model_->settle(inner);
    for (std::size_t node = 0; node < inner.inputs.size(); ++node) {
      snapshot.inputs[node].back = inner.inputs[node].back;
      snapshot.inputs[node].error = inner.inputs[node].error;
      inner.outputs[node].back = snapshot.outputs[node].back;
      inner.outputs[node].flit.packet = 0;
    }
    snapshot.outputs = inner.outputs;
    if (after_) after_(snapshot);
  }
  void probe(Snapshot& /*snapshot*/) override {}
  void clock() override { model_->clock(); }

 private:
  std::unique_ptr<Circuit> model_;
  Change before_;
  Change after_;
};

}  // namespace weft::test
