#include <weft/commands/cast.hpp>

#include "base/files.hpp"
#include "formats/pictures/cast_picture.hpp"

namespace weft {

using namespace detail;

CastResult run_cast(const Description& description, const CastOptions& options) {
  CastResult result{description.shaped_topology(), {}, {}};
  auto& [topology, schedule, times] = result;
  schedule = plan_cast(topology, options.request);
  if (options.transfer) times = transfer_times(*options.transfer, schedule.depth());
  if (!options.svg.empty()) write_file(options.svg, cast_svg(topology, schedule), FileKind::svg);
  if (!options.dot.empty()) write_file(options.dot, cast_dot(topology, schedule), FileKind::dot);
  return result;
}

}  // namespace weft
