#pragma once

#include <filesystem>
#include <functional>
#include <vector>
#include <weft/formats/json.hpp>
#include <weft/sweep/sweep_plan.hpp>

namespace weft {

/// Does one task of a sweep. Both are JSON, so that it can be in another process. The result
/// depends on nothing but the plan and the task.
using SweepWorker = std::function<Json(const Json& task)>;

/// Keys to add to a design and its points, with `lut4` among them.
using AreaOf = std::function<Json(const Fabric&)>;

SweepWorker local_worker(const SweepPlan& plan, AreaOf area_of = {});

struct SweepOptions {
  /// Each gets a thread. By default there is a local one for each core.
  std::vector<SweepWorker> workers{};
  bool area = false;  ///< the workers have an AreaOf
  bool heat_maps = false;
  /// Results are added here as they come, and are not made again. The caller removes it.
  std::filesystem::path journal{};
  std::function<void(std::size_t done, std::size_t total)> progress{};
};

/// The rows have the keys that docs/sweeps.md lists.
struct SweepResult {
  Json designs = Json::array();
  Json points = Json::array();  ///< by design, load and seed
  Json heat_maps = Json::array();
  std::size_t resumed = 0;  ///< tasks that the journal had
};

SweepResult run_sweep(const SweepPlan& plan, SweepOptions options = {});

}  // namespace weft
