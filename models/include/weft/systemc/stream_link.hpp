#pragma once

#include <weft/hardware/flit.hpp>
#include <weft/sim/circuit.hpp>
#include <weft/systemc/clocked_module.hpp>
#include <weft/systemc/sockets.hpp>

namespace weft {

/// A valid/ready stream. Each message holds until the next, like a wire, and the flit moves at a
/// rising edge at which `offer` and `ready` both hold. Send no message in the delta cycle of an
/// edge.
struct StreamProtocol {
  struct Message {
    Vc vc{};                     ///< at an output, tells interleaved packets apart
    const Flit* flit = nullptr;  ///< with `offer`; valid during the call
  };
  /// The sender says the first two, and the receiver the others.
  enum class Phase { offer, withdraw, ready, stall };

  using tlm_payload_type = Message;
  using tlm_phase_type = Phase;
};

/// What either end knows of a stream. An owner, if there is one, is told of each change.
class StreamEnd {
 public:
  /// What a change does to the owner. One whose outputs are all registers needs no `settle`.
  enum class Effect : std::uint8_t { unsettles, wakes };

  /// The stream in this cycle. `state().moves()` says whether a flit moves at the next edge.
  const LinkState& state() const { return state_; }
  /// The flit that is offered, or null.
  const Flit* flit() const { return state_.valid != 0 ? &state_.flit : nullptr; }
  bool ready() const { return state_.back != 0; }

 protected:
  StreamEnd(ClockedModule* owner, detail::FlitExtent extent, Effect effect)
      : owner_(owner), extent_(extent), effect_(effect) {}

  bool holds(const Flit& flit, Vc vc) const {
    return state_.valid == 1U << raw(vc) && extent_.equal(state_.flit, flit);
  }

  void note(const StreamProtocol::Message& message, StreamProtocol::Phase phase) {
    using Phase = StreamProtocol::Phase;
    if (phase == Phase::ready || phase == Phase::stall) {
      state_.back = phase == Phase::ready ? 1 : 0;
    } else {
      state_.valid = phase == Phase::offer ? 1U << raw(message.vc) : 0;
      if (phase == Phase::offer) extent_.copy(state_.flit, *message.flit);
    }
  }

  void tell_owner() {
    if (owner_ != nullptr) effect_ == Effect::wakes ? owner_->wake() : owner_->unsettle();
  }

 private:
  ClockedModule* owner_;
  detail::FlitExtent extent_;
  Effect effect_;
  LinkState state_;
};

/// The sending end of a stream. Bind its `socket` to an input of a fabric. `owner` may be null.
class StreamOut : public detail::LinkInitiator<StreamProtocol>, public StreamEnd {
 public:
  StreamOut(const char* name, ClockedModule* owner, detail::FlitExtent extent = {},
            Effect effect = Effect::unsettles)
      : LinkInitiator(name), StreamEnd(owner, extent, effect) {}

  /// Offers a copy of this flit until the next call. Null withdraws it.
  void offer(const Flit* next, Vc vc = {}) {
    if (next == nullptr ? state().valid == 0 : holds(*next, vc)) return;
    const Phase phase = next == nullptr ? Phase::withdraw : Phase::offer;
    note({vc, next}, phase);
    transmit({vc, next}, phase);
  }

 private:
  void receive(const Message& message, Phase phase) override {
    note(message, phase);
    tell_owner();
  }
};

/// The receiving end of a stream. Bind an output of a fabric to its `socket`. `owner` may be null.
class StreamIn : public detail::LinkTarget<StreamProtocol>, public StreamEnd {
 public:
  StreamIn(const char* name, ClockedModule* owner, detail::FlitExtent extent = {},
           Effect effect = Effect::unsettles)
      : LinkTarget(name), StreamEnd(owner, extent, effect) {}

  /// Says whether flits are taken, until the next call.
  void set_ready(bool next) {
    if (next == ready()) return;
    const Phase phase = next ? Phase::ready : Phase::stall;
    note({}, phase);
    transmit({}, phase);
  }

 private:
  void receive(const Message& message, Phase phase) override {
    note(message, phase);
    tell_owner();
  }
};

}  // namespace weft
