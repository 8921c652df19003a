// Hands the tasks of a sweep to its workers.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <weft/sweep/sweep.hpp>
#include <weft/sweep/sweep_report.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "sweep/saturation.hpp"
#include "sweep/sweep_journal.hpp"
#include "traffic/injector.hpp"

namespace weft {

using namespace detail;

namespace {

constexpr double kHeatMapShare = 0.81;

double with_three_digits(double load) {
  const double scale = std::pow(10.0, 2 - std::floor(std::log10(load)));
  return std::round(load * scale) / scale;
}

std::vector<double> loads_around(double saturation, const Design& design) {
  const double highest = std::min(1.0, highest_load(design.fabric, design.description.workload));
  std::vector<double> loads;
  loads.reserve(kSharesOfSaturation.size());
  for (const double share : kSharesOfSaturation) {
    loads.push_back(std::min(highest, with_three_digits(std::max(share * saturation, 1e-6))));
  }
  loads.erase(std::unique(loads.begin(), loads.end()), loads.end());
  return loads;
}

class Sweep {
 public:
  Sweep(const SweepPlan& plan, const SweepOptions& options)
      : plan_(plan), options_(options), journal_(options.journal) {
    for (std::size_t index = 0; index < plan.designs.size(); ++index) {
      const Design& design = plan.designs[index];
      result_.designs.push_back({design});
      if (options.area_of) add({SweepTask::Kind::area, index});
      if (!design.takes_load() || !plan.search) {
        add_points(index, 1);
        continue;
      }
      add({SweepTask::Kind::saturation, index, seeds_of(design).front()});
      expected_ += points_after_search(design);
    }
  }

  void serve(const SweepWorker& worker) {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return !waiting_.empty() || done_ == added_ || error_; });
      if (waiting_.empty() || error_) return;
      const SweepTask task = waiting_.front();
      waiting_.pop_front();
      try {
        finish(task, answer_to(task, worker, lock));
      } catch (...) {
        if (!lock) lock.lock();
        if (!error_) error_ = std::current_exception();
      }
      changed_.notify_all();
    }
  }

  SweepResult result() {
    if (error_) std::rethrow_exception(error_);
    for (DesignResult& found : result_.designs) {
      std::ranges::sort(found.points, {},
                        [](const SweepPoint& point) { return std::pair(point.load, point.seed); });
      Workload searched = found.design.description.workload;
      searched.seed = seeds_of(found.design).front();
      if (found.saturation) reconcile(*found.saturation, found.points, searched);
    }
    return std::move(result_);
  }

 private:
  std::vector<std::uint64_t> seeds_of(const Design& design) const {
    return plan_.seeds.empty() ? std::vector{design.description.workload.seed} : plan_.seeds;
  }

  std::size_t points_after_search(const Design& design) const {
    return (plan_.loads.empty() ? kSharesOfSaturation.size() : plan_.loads.size()) *
           seeds_of(design).size();
  }

  void add(const SweepTask& task) {
    waiting_.push_back(task);
    ++added_;
  }

  // The highest loads take longest, so they start first.
  void add_points(std::size_t index, double saturation) {
    const Design& design = plan_.designs[index];
    std::vector<std::optional<double>> loads(1);
    if (design.takes_load()) {
      const auto rising = plan_.loads.empty() ? loads_around(saturation, design) : plan_.loads;
      loads.assign(rising.rbegin(), rising.rend());
    }
    bool needs_map = options_.heat_maps || !options_.html.empty();
    for (const std::optional<double> load : loads) {
      const bool suits_map = load == loads.back() || load <= kHeatMapShare * saturation;
      for (const std::uint64_t seed : seeds_of(design)) {
        add({SweepTask::Kind::point, index, seed, load,
             suits_map && std::exchange(needs_map, false)});
      }
    }
  }

  SweepAnswer answer_to(const SweepTask& task, const SweepWorker& worker,
                        std::unique_lock<std::mutex>& lock) {
    if (auto known = journal_.find(task)) {
      ++result_.resumed;
      return *std::move(known);
    }
    lock.unlock();
    SweepAnswer answer = worker(task);
    lock.lock();
    journal_.add(task, answer);
    return answer;
  }

  void finish(const SweepTask& task, SweepAnswer answer) {
    DesignResult& found = result_.designs[task.design];
    if (answer.area) found.area = answer.area;
    if (answer.heat_map) found.heat_map = std::move(answer.heat_map);
    if (answer.result) found.points.push_back({task.load, task.seed, *std::move(answer.result)});
    if (answer.saturation) {
      found.saturation = answer.saturation;
      add_points(task.design, answer.saturation->load);
      expected_ -= points_after_search(found.design);
    }
    ++done_;
    if (options_.progress) options_.progress(done_, added_ + expected_);
  }

  const SweepPlan& plan_;
  const SweepOptions& options_;
  SweepJournal journal_;
  SweepResult result_;
  std::deque<SweepTask> waiting_;
  std::size_t added_ = 0;
  std::size_t expected_ = 0;  // tasks that searches will add
  std::size_t done_ = 0;
  std::exception_ptr error_;
  std::mutex mutex_;
  std::condition_variable changed_;
};

std::vector<SweepWorker> workers_of(const SweepPlan& plan, const SweepOptions& options) {
  if (options.threads) require_range("threads", *options.threads, 1, SweepOptions::kMaxThreads);
  std::vector<SweepWorker> workers = options.workers;
  const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
  workers.insert(workers.end(), options.threads.value_or(workers.empty() ? cores : 0),
                 local_worker(plan, options.area_of));
  return workers;
}

}  // namespace

bool SweepResult::deadlocked() const {
  return std::ranges::any_of(designs, [](const DesignResult& design) {
    return std::ranges::any_of(design.points, [](const SweepPoint& point) {
      return point.result.status == RunStatus::deadlocked;
    });
  });
}

SweepResult run_sweep(const SweepPlan& plan, const SweepOptions& options) {
  const std::vector<SweepWorker> workers = workers_of(plan, options);
  Sweep sweep(plan, options);
  {
    std::vector<std::jthread> threads;
    threads.reserve(workers.size());
    for (const SweepWorker& worker : workers)
      threads.emplace_back([&sweep, &worker] { sweep.serve(worker); });
  }
  SweepResult result = sweep.result();
  if (!options.csv.empty()) write_file(options.csv, sweep_csv(result), FileKind::sweep_csv);
  if (!options.html.empty())
    write_file(options.html, sweep_html(result, options.command), FileKind::html);
  return result;
}

}  // namespace weft
