#pragma once

#include <optional>
#include <weft/base/error.hpp>
#include <weft/fabric/fabric.hpp>

#include "fabric/wiring.hpp"
#include "routing/multicast.hpp"
#include "routing/navigator.hpp"

namespace weft::detail {

/// A fabric that is known to be made of routers. It shares its tables with the original.
class RouterFabric : public Fabric {
 public:
  /// Throws an InputError if the fabric is of the other kind.
  RouterFabric(const Fabric& fabric) : Fabric(fabric) {
    if (!has_routers())
      throw InputError("{} is not a network of routers; name one that is", topology().name);
  }
};

inline std::optional<RouterFabric> as_routers(const Fabric& fabric) {
  return fabric.has_routers() ? std::optional<RouterFabric>(fabric) : std::nullopt;
}

}  // namespace weft::detail
