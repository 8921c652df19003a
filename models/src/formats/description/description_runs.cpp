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

std::pair<Fabric, LinkLoads> analytic_loads(const Description& description) {
  const Fabric fabric = description.fabric_for_analysis();
  try {
    return {fabric, workload_loads(fabric, description.workload)};
  } catch (const OptionError& error) {
    description.blame(error);
  }
}

}  // namespace weft::detail
