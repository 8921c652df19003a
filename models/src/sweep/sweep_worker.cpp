// The tasks of a sweep.
#include <weft/formats/sim_report.hpp>
#include <weft/sweep/sweep.hpp>

#include "formats/pictures/graph_picture.hpp"
#include "formats/pictures/staged_load_svg.hpp"
#include "sweep/saturation.hpp"

namespace weft {

using namespace detail;

namespace {

Json search(const Design& design, const Workload& workload) {
  Description description = design.description;
  description.workload = workload;
  const auto bound = load_bound(description);
  const Saturation found = find_saturation(design.fabric, workload, bound.value_or(1));
  return {{"load", found.load},
          {"accepted", found.accepted},
          {"bound", or_null(bound)},
          {"idle_latency", or_null(found.idle_latency)}};
}

// A network that is too large to draw has no map, which the page says.
Json heat_map(const Fabric& fabric, std::vector<double> link_use) {
  LinkLoads loads;
  loads.max_load = link_use.empty() ? 0 : *std::max_element(link_use.begin(), link_use.end());
  loads.by_channel = std::move(link_use);
  const Topology& given = fabric.given_topology();
  Json map{{"busiest", loads.max_load}};
  try {
    map["svg"] =
        given.staged ? staged_load_svg(given, loads) : topology_svg(fabric.topology(), &loads);
  } catch (const InputError& error) {
    map["missing"] = error.what();
  }
  return map;
}

Json point(const Design& design, Workload workload, const Json& task, double precision) {
  if (!task["load"].is_null()) workload.load = task["load"];
  SimOptions options;
  options.precision = precision;
  options.link_use = task["heat_map"];
  SimResult result = simulate(design.fabric, workload, options);
  std::vector<double> link_use = std::exchange(result.link_use, {});
  Json keys = result_json(result);
  for (const char* unasked : {"link_use", "stalls", "journey"}) keys.erase(unasked);
  if (options.link_use) keys["heat_map"] = heat_map(design.fabric, std::move(link_use));
  return keys;
}

}  // namespace

SweepWorker local_worker(const SweepPlan& plan, AreaOf area_of) {
  return [&plan, area_of = std::move(area_of)](const Json& task) {
    const Design& design = plan.designs.at(task["design"]);
    try {
      if (task["kind"] == "area") return area_of(design.fabric);
      Workload workload = design.description.workload;
      workload.seed = task["seed"];
      return task["kind"] == "search" ? search(design, workload)
                                      : point(design, workload, task, plan.precision);
    } catch (const InputError& error) {
      throw InputError("{}: {}", design.label(), error.what());
    }
  };
}

}  // namespace weft
