#pragma once

#include <cstdint>
#include <vector>
#include <weft/fabric/fabric.hpp>
#include <weft/hardware/flit.hpp>

#include "fabric/router_fabric.hpp"
#include "hardware/ring_queue.hpp"

namespace weft::detail {

/// Joins a user's streams to a router port (docs/timing.md).
class Terminal {
 public:
  struct VcFlit {
    Vc vc{};
    Flit flit;
  };

  /// The fabric must outlive the terminal.
  explicit Terminal(const Fabric& fabric)
      : navigator_(fabric.navigator()),
        extent_(fabric.hardware()),
        credits_(navigator_.terminal_vcs(), fabric.hardware().depth) {}

  bool can_inject() const { return credits_[vc_] > 0; }

  /// Turns a flit of the input stream, whose tag is a node's number, into one for the router.
  const VcFlit& inject(const Flit& flit) {
    sent_.vc = Vc{vc_};
    extent_.copy(sent_.flit, flit);
    sent_.flit.head = at_head_;
    const Header header = navigator_.header(static_cast<Node>(flit.tag), Node{flit.via});
    sent_.flit.tag = header.destination;
    sent_.flit.via = header.via;
    --credits_[vc_];
    at_head_ = flit.last;
    if (flit.last) vc_ = vc_ + 1 == credits_.size() ? 0 : vc_ + 1;
    return sent_;
  }

  void deliver_credit(Vc vc) { ++credits_[raw(vc)]; }

  void deliver_flit(Vc vc, const Flit& flit) {
    VcFlit& arrived = output_.push();
    arrived.vc = vc;
    arrived.flit.last = flit.last;
    arrived.flit.packet = flit.packet;
    extent_.copy_data(arrived.flit, flit);
  }

  /// The flit on the output stream, or null.
  const VcFlit* output() const { return output_.empty() ? nullptr : &output_.front(); }
  void pop_output() { output_.pop(); }

 private:
  const Navigator& navigator_;
  FlitExtent extent_;
  std::vector<std::uint32_t> credits_;
  std::uint32_t vc_ = 0;
  bool at_head_ = true;
  RingQueue<VcFlit> output_;
  VcFlit sent_;
};

}  // namespace weft::detail
