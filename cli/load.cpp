#include <iostream>

#include "base/text.hpp"
#include "command.hpp"
#include "formats/description/description_runs.hpp"
#include "formats/reports/analysis_reports.hpp"
#include "traffic/weighted_patterns.hpp"

namespace weft::cli {
namespace {

std::string traffic_name(const Workload& workload) {
  const std::string name =
      workload.matrix ? workload.matrix->path.filename().string() : workload.traffic;
  return workload.hotspots.empty() ? name
                                   : fmt::format("{} (hotspots {})", name, workload.hotspots);
}

int run(const Arguments& arguments) {
  const Description description = arguments.description();
  const auto [fabric, loads] = analytic_loads(description);
  arguments.write_pictures(fabric.topology(), &loads);
  print_loads(std::cout, fabric, traffic_name(description.workload), loads, arguments.has("links"),
              arguments.json());
  return kDone;
}

}  // namespace

Command load_command() {
  const auto used = words(
      "traffic traffic-matrix hotspots hotspot-share packet-flits packet-sizes reply-flits seed");
  std::vector<Flag> traffic = traffic_flags();
  std::erase_if(traffic, [&](const Flag& flag) {
    return std::find(used.begin(), used.end(), flag.name) == used.end();
  });
  return {"load",
          "Work out the load on every link, for a routing and a traffic pattern",
          "FABRIC",
          1,
          "  weft load mesh:8x8 --traffic transpose --svg load.svg\n  weft load torus:8x8 "
          "--traffic tornado --routing valiant",
          std::vector<Flag>{{"links", "", "List every link"}} + picture_flags() + hardware_flags() +
              traffic,
          run};
}

}  // namespace weft::cli
