#include <iostream>
#include <weft/formats/analysis_reports.hpp>
#include <weft/traffic/demand.hpp>

#include "command.hpp"

namespace weft::cli {
namespace {

int run(const Arguments& arguments) {
  Description description = arguments.description();
  // Classes share the links, and switches load them as routers would.
  description.hardware.classes = 1;
  if (description.topology.staged) description.hardware.routing.clear();
  description.hardware.element = Element::router;
  const Fabric fabric = description.fabric_for_analysis();
  const Workload& workload = description.workload;
  const LinkLoads loads =
      link_loads(fabric, demand_of(make_pattern(workload.traffic, fabric.topology(), workload.seed),
                                   fabric.terminals()));
  arguments.write_pictures(fabric.topology(), &loads);
  print_loads(std::cout, fabric, workload.traffic, loads, arguments.has("links"), arguments.json());
  return kDone;
}

}  // namespace

Command load_command() {
  std::vector<Flag> traffic = traffic_flags();
  std::erase_if(traffic,
                [](const Flag& flag) { return flag.name != "traffic" && flag.name != "seed"; });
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
