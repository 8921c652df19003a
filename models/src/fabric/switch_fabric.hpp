#pragma once

#include <optional>
#include <weft/base/error.hpp>
#include <weft/fabric/fabric.hpp>

#include "fabric/control_map.hpp"
#include "routing/tags.hpp"

namespace weft::detail {

/// A fabric that is known to be made of exchange switches. It shares its tables with the original.
class SwitchFabric : public Fabric {
 public:
  /// Throws an InputError if the fabric is of the other kind.
  SwitchFabric(const Fabric& fabric) : Fabric(fabric) {
    if (has_routers())
      throw InputError("{} is not a network of exchange switches; name one that is",
                       topology().name);
  }
};

inline std::optional<SwitchFabric> as_switches(const Fabric& fabric) {
  return !fabric.has_routers() ? std::optional<SwitchFabric>(fabric) : std::nullopt;
}

}  // namespace weft::detail
