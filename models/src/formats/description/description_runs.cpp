#include "formats/description/description_runs.hpp"

#include "traffic/demand.hpp"

namespace weft::detail {

SimResult simulate(const Description& description, const SimOptions& options) {
  const Fabric fabric = description.fabric();
  try {
    return simulate(fabric, description.workload, options);
  } catch (const OptionError& error) {
    description.blame(error);
  }
}

std::pair<Fabric, LinkLoads> analytic_loads(Description description) {
  // Classes share the links, and switches load them as routers would.
  description.hardware.classes = 1;
  if (description.topology.staged) description.hardware.routing.clear();
  description.hardware.element = Element::router;
  const Fabric fabric = description.fabric_for_analysis();
  try {
    return {fabric, link_loads(fabric, demand_of(description.workload, fabric.topology()))};
  } catch (const OptionError& error) {
    description.blame(error);
  }
}

}  // namespace weft::detail
