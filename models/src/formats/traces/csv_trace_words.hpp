#pragma once

#include <cstdint>
#include <string_view>
#include <weft/fabric/fabric.hpp>

#include "fabric/router_fabric.hpp"

// What the reader and the writer of CSV traces agree on.
namespace weft::detail::csv_trace {

inline constexpr std::uint64_t kVersion = 1;
inline constexpr std::string_view kVersionMark = "# weft trace version";
inline constexpr std::string_view kEndMark = "# weft trace ends after cycle";

/// The column of the routing's random choice, if it makes one. A choice made for one kind of
/// routing means nothing to another.
inline std::string_view via_column(const Fabric& fabric) {
  const auto routers = as_routers(fabric);
  if (!routers || routers->navigator().vias() == 1) return {};
  return routers->navigator().parts().scheme == Navigator::Scheme::either ? "order" : "via";
}

}  // namespace weft::detail::csv_trace
