#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>
#include <weft/sim/simulation.hpp>
#include <weft/sweep/sweep_plan.hpp>

namespace weft {

/// Where a design stops keeping up. Loads are in flits a node a cycle.
struct Saturation {
  double load = 0;      ///< the highest offered load that it carries
  double accepted = 0;  ///< at that load
  /// The load that fills the busiest link or terminal, where that can be worked out.
  std::optional<double> bound;
  std::optional<double> idle_latency;  ///< the mean latency at a very light load
};

/// The logic of all the routers or switches of a design.
struct DesignArea {
  std::uint64_t lut4 = 0;
  std::uint64_t flip_flops = 0;
};

/// A picture of the use of a design's links in one of its runs.
struct HeatMap {
  std::optional<double> load;  ///< of that run
  double busiest = 0;          ///< flits a cycle on the busiest link
  std::string svg;
  std::string missing;  ///< why there is no picture, if `svg` is empty
};

/// One run of a design.
struct SweepPoint {
  std::optional<double> load;  ///< empty for a trace or a collective
  std::uint64_t seed = 0;
  SimResult result;
};

/// All that a sweep found about one design.
struct DesignResult {
  Design design;
  std::vector<SweepPoint> points{};        ///< by load, and then by seed
  std::optional<Saturation> saturation{};  ///< empty if there was no search
  std::optional<DesignArea> area{};        ///< with SweepOptions::area_of
  std::optional<HeatMap> heat_map{};       ///< with SweepOptions::heat_maps
};

/// The answer of `weft sweep`. <weft/sweep/sweep_report.hpp> prints it.
struct SweepResult {
  std::vector<DesignResult> designs;  ///< in the order of the plan
  std::size_t resumed = 0;            ///< tasks whose answers the journal had
  /// Whether some run deadlocked.
  bool deadlocked() const;
};

/// A piece of a sweep that one thread, or one process of a cluster, does alone.
struct SweepTask {
  /// What it finds.
  enum class Kind { area, saturation, point };

  Kind kind = Kind::point;
  std::size_t design = 0;  ///< its place in SweepPlan::designs
  std::uint64_t seed = 0;
  std::optional<double> load{};  ///< of a point
  bool heat_map = false;         ///< whether the point is to be drawn too
};

/// What a task found. Only the members that it asked for are set.
struct SweepAnswer {
  std::optional<DesignArea> area{};
  std::optional<Saturation> saturation{};
  std::optional<SimResult> result{};
  std::optional<HeatMap> heat_map{};
};

/// Does tasks, one at a time. An answer depends on nothing but the plan and the task.
using SweepWorker = std::function<SweepAnswer(const SweepTask&)>;

/// Measures a fabric's area, as `synthesised_area` of <weft/commands/sweep.hpp> does.
using AreaOf = std::function<DesignArea(const Fabric&)>;

/// A worker in this process. The plan must outlive it.
SweepWorker local_worker(const SweepPlan& plan, AreaOf area_of = {});

/// How to run a sweep, and what to add to it. None of these changes a figure.
struct SweepOptions {
  static constexpr std::uint64_t kMaxThreads = 1024;

  /// Workers elsewhere, such as on other machines. Each is called from a thread of its own.
  std::vector<SweepWorker> workers{};
  /// Workers in this process. By default one for each core, or none beside `workers`.
  std::optional<std::uint64_t> threads{};
  AreaOf area_of{};              ///< adds the area of each design
  bool heat_maps = false;        ///< adds a heat map for each design, as `html` does too
  std::filesystem::path csv{};   ///< to write a row for each run to
  std::filesystem::path html{};  ///< to write the page to
  std::string command{};         ///< the page shows it at its top
  /// Answers are added to this file as they come, and those in it are not made again. The caller
  /// removes it. If it cannot be written, the sweep goes on without.
  std::filesystem::path journal{};
  /// Called after each task, one call at a time.
  std::function<void(std::size_t done, std::size_t total)> progress{};
};

/// Runs the plan, and writes the files that the options name.
SweepResult run_sweep(const SweepPlan& plan, const SweepOptions& options = {});

}  // namespace weft
