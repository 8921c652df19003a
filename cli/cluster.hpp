#pragma once

#include <memory>
#include <vector>
#include <weft/sweep/sweep.hpp>

#include "ranks.hpp"

namespace weft::cli {

/// A sweep under `mpirun`. Every rank has the same plan, and rank 0 hands out the tasks.
class Cluster {
 public:
  /// Any other rank does tasks here, until rank 0 has no more.
  Cluster(std::unique_ptr<Ranks> ranks, const SweepWorker& local);
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  ~Cluster();

  bool leads() const { return ranks_->own() == 0; }

  /// One for each of the other ranks.
  std::vector<SweepWorker> workers() const;

 private:
  std::unique_ptr<Ranks> ranks_;
};

}  // namespace weft::cli
