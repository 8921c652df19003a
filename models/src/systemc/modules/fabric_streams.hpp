#pragma once

#include <deque>
#include <weft/systemc/fabric_module.hpp>

namespace weft::detail {

/// A FabricModule whose streams are driven from a Snapshot, and read into it.
class FabricStreams {
 public:
  /// Make it in the constructor of a module, which then holds the sockets.
  FabricStreams(const Fabric& fabric, const sc_core::sc_time& period,
                const RouterMaker& make_router = {});

  FabricModule& module() { return module_; }

  void drive(const Snapshot& snapshot);
  /// Once what was driven has settled.
  void sample(Snapshot& snapshot);

 private:
  // Notes its terminal in a list when the fabric changes the stream.
  template <typename End>
  class Listed final : public End {
   public:
    bool listed = true;

    Listed(const std::string& name, FlitExtent extent, std::uint32_t node,
           std::vector<std::uint32_t>& list)
        : End(name.c_str(), nullptr, extent), node_(node), list_(list) {
      list.push_back(node);
    }

   private:
    void receive(const StreamProtocol::Message& message, StreamProtocol::Phase phase) override {
      this->note(message, phase);
      if (!std::exchange(listed, true)) list_.push_back(node_);
    }

    std::uint32_t node_;
    std::vector<std::uint32_t>& list_;
  };

  void list_all();

  FabricModule module_;
  FlitExtent extent_;
  std::vector<std::uint32_t> changed_sources_;
  std::vector<std::uint32_t> busy_sinks_;  // changed, or valid
  std::deque<Listed<StreamOut>> sources_;
  std::deque<Listed<StreamIn>> sinks_;
  bool driven_ = false;
};

}  // namespace weft::detail
