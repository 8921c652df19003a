#pragma once

#include <deque>
#include <weft/systemc/fabric_module.hpp>

namespace weft {

/// A FabricModule whose streams are driven from a Snapshot, and read into it.
class FabricStreams {
 public:
  /// Make it in the constructor of a module, which then holds the sockets.
  FabricStreams(const Fabric& fabric, const sc_core::sc_time& period,
                const RouterMaker& make_router = {});

  FabricModule& module() { return module_; }

  void drive(const Snapshot& snapshot);
  /// Once what was driven has settled.
  void sample(Snapshot& snapshot) const;

 private:
  FabricModule module_;
  FlitExtent extent_;
  std::deque<StreamOut> sources_;
  std::deque<StreamIn> sinks_;
};

}  // namespace weft
