#pragma once

#include <weft/fabric/fabric.hpp>

namespace weft {

/// A fabric that may carry traffic. Everything that runs a fabric or emits its RTL takes this type,
/// and a Fabric converts to it by passing the check.
class SafeFabric : public Fabric {
 public:
  /// Throws an InputError if pairs are cut off without a named failure, or if the fabric can
  /// deadlock and Hardware::allow_deadlock is not set.
  SafeFabric(const Fabric& fabric);
};

}  // namespace weft
