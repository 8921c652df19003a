#include <array>
#include <weft/routing/routing.hpp>

namespace weft {

Route Routing::route_one(Address router, Address destination) const {
  using Padded = std::array<std::uint32_t, RouteBatch::kPadding>;
  const Padded routers{router};
  const Padded destinations{destination};
  std::array<Padded, 3> hops{};
  route({1, routers.data(), destinations.data(), hops[0].data(), hops[1].data(), hops[2].data()});
  return {Hop::unpack(hops[0][0]), Hop::unpack(hops[1][0]), Hop::unpack(hops[2][0])};
}

}  // namespace weft
