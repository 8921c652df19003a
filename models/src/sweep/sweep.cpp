// Hands the tasks of a sweep to its workers.
#include <fmt/core.h>

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <weft/formats/sim_report.hpp>
#include <weft/sweep/sweep.hpp>

#include "base/text.hpp"
#include "sweep/sweep_journal.hpp"

namespace weft {

using namespace detail;

namespace {

// Of the saturation point. They crowd where the curve bends, and the last shows overload.
constexpr std::array kShares{0.05, 0.2, 0.35, 0.5, 0.6, 0.7, 0.8, 0.87, 0.93, 1.15};
constexpr double kHeatMapShare = 0.81;

std::vector<double> loads_around(double saturation) {
  std::vector<double> loads;
  loads.reserve(kShares.size());
  for (const double share : kShares) {
    const double load = std::clamp(share * saturation, 1e-6, 1.0);
    loads.push_back(*parse_real(fmt::format("{:.3g}", load)));
  }
  loads.erase(std::unique(loads.begin(), loads.end()), loads.end());
  return loads;
}

class Sweep {
 public:
  Sweep(const SweepPlan& plan, const SweepOptions& options)
      : plan_(plan), options_(options), journal_(options.journal), rows_(plan.designs.size()) {
    for (std::size_t index = 0; index < plan.designs.size(); ++index) {
      const Design& design = plan.designs[index];
      if (options.area) add({{"kind", "area"}, {"design", index}});
      if (!design.takes_load() || !plan.search) {
        add_points(index, 1);
        continue;
      }
      add({{"kind", "search"}, {"design", index}, {"seed", seeds_of(design).front()}});
      expected_ += points_after_search(design);
    }
  }

  void serve(const SweepWorker& worker) {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return !waiting_.empty() || done_ == added_ || error_; });
      if (waiting_.empty() || error_) return;
      const Json task = std::move(waiting_.front());
      waiting_.pop_front();
      try {
        finish(task, result_of(task, worker, lock));
      } catch (...) {
        if (!lock) lock.lock();
        if (!error_) error_ = std::current_exception();
      }
      changed_.notify_all();
    }
  }

  SweepResult result() {
    if (error_) std::rethrow_exception(error_);
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      const Design& design = plan_.designs[index];
      Rows& rows = rows_[index];
      Json name{{"design", design.label()}, {"fabric", design.name}, {"options", Json::object()}};
      for (const auto& [option, value] : design.options) name["options"][option] = value;
      const auto row = [&](const Json& keys) {
        Json all = name;
        all.update(keys);
        all.update(rows.area);
        return all;
      };
      rows.search["hardware"] = describe(design.fabric);
      rows.search["ignored"] = design.description.ignored();
      result_.designs.push_back(row(rows.search));
      for (auto& [order, point] : rows.points) {
        if (point.contains("heat_map")) {
          point["heat_map"].update({{"design", design.label()}, {"load", point["load"]}});
          result_.heat_maps.push_back(std::move(point["heat_map"]));
          point.erase("heat_map");
        }
        result_.points.push_back(row(point));
      }
    }
    return std::move(result_);
  }

 private:
  struct Rows {
    Json search{
        {"load", nullptr}, {"accepted", nullptr}, {"bound", nullptr}, {"idle_latency", nullptr}};
    Json area = Json::object();
    std::map<std::pair<double, std::uint64_t>, Json> points;  // by load and seed
  };

  std::vector<std::uint64_t> seeds_of(const Design& design) const {
    return plan_.seeds.empty() ? std::vector{design.description.workload.seed} : plan_.seeds;
  }

  std::size_t points_after_search(const Design& design) const {
    return (plan_.loads.empty() ? kShares.size() : plan_.loads.size()) * seeds_of(design).size();
  }

  void add(Json task) {
    waiting_.push_back(std::move(task));
    ++added_;
  }

  // The highest loads take longest, so they start first.
  void add_points(std::size_t index, double saturation) {
    const Design& design = plan_.designs[index];
    std::vector<std::optional<double>> loads(1);
    if (design.takes_load()) {
      const auto rising = plan_.loads.empty() ? loads_around(saturation) : plan_.loads;
      loads.assign(rising.rbegin(), rising.rend());
    }
    bool needs_map = options_.heat_maps;
    for (const std::optional<double> load : loads) {
      const bool suits_map = load == loads.back() || load <= kHeatMapShare * saturation;
      for (const std::uint64_t seed : seeds_of(design)) {
        add({{"kind", "point"},
             {"design", index},
             {"seed", seed},
             {"load", or_null(load)},
             {"heat_map", suits_map && std::exchange(needs_map, false)}});
      }
    }
  }

  Json result_of(const Json& task, const SweepWorker& worker, std::unique_lock<std::mutex>& lock) {
    if (auto known = journal_.find(task)) {
      ++result_.resumed;
      return *std::move(known);
    }
    lock.unlock();
    Json result = worker(task);
    lock.lock();
    journal_.add(task, result);
    return result;
  }

  void finish(const Json& task, Json result) {
    const std::size_t index = task["design"];
    Rows& rows = rows_[index];
    if (task["kind"] == "area") {
      rows.area = std::move(result);
    } else if (task["kind"] == "search") {
      add_points(index, result["load"]);
      expected_ -= points_after_search(plan_.designs[index]);
      rows.search = std::move(result);
    } else {
      Json& point = rows.points[{task["load"].is_null() ? 0 : task["load"].get<double>(),
                                 task["seed"].get<std::uint64_t>()}];
      point = {{"load", task["load"]}, {"seed", task["seed"]}};
      point.update(result);
    }
    ++done_;
    if (options_.progress) options_.progress(done_, added_ + expected_);
  }

  const SweepPlan& plan_;
  const SweepOptions& options_;
  SweepJournal journal_;
  std::vector<Rows> rows_;
  SweepResult result_;
  std::deque<Json> waiting_;
  std::size_t added_ = 0;
  std::size_t expected_ = 0;  // tasks that searches will add
  std::size_t done_ = 0;
  std::exception_ptr error_;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace

SweepResult run_sweep(const SweepPlan& plan, SweepOptions options) {
  if (options.workers.empty())
    options.workers.assign(std::max(1U, std::thread::hardware_concurrency()), local_worker(plan));
  Sweep sweep(plan, options);
  {
    std::vector<std::jthread> threads;
    threads.reserve(options.workers.size());
    for (const SweepWorker& worker : options.workers)
      threads.emplace_back([&sweep, &worker] { sweep.serve(worker); });
  }
  return sweep.result();
}

}  // namespace weft
