#include <weft/testbenches/pins.hpp>

#include "emit/rtl_tables.hpp"
#include "pins/rtl_pins.hpp"

namespace weft {

using namespace detail;

RouterConstants router_constants(const Fabric& fabric, Node node) {
  require_router(fabric, node);
  const RouterFabric routers(fabric);
  RtlBits injected;
  for (std::uint32_t port = 0; port < routers.wiring().ports(); ++port)
    injected.push_back(routers.wiring().fed_by_terminal({node, Port{port}}));
  return {{"address_i", rtl_bits(router_address(routers, node), fabric.tag_bits(true))},
          {"table_i", router_table(routers, node)},
          {"injected_i", injected}};
}

}  // namespace weft
