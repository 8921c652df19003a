#include "cluster.hpp"

#include "sweep/sweep_wire.hpp"

namespace weft::cli {

using namespace detail;

// A message is a task, an answer, the words of an error, or empty for the end.
Cluster::Cluster(std::unique_ptr<Ranks> ranks, const SweepWorker& local)
    : ranks_(std::move(ranks)) {
  if (leads()) return;
  for (std::string task; !(task = ranks_->receive(0)).empty();) {
    std::string answer;
    try {
      answer = to_wire(local(task_from_wire(task).value()));
    } catch (const std::exception& error) {
      answer = error.what();
    }
    ranks_->send(0, answer);
  }
}

Cluster::~Cluster() {
  for (int rank = 1; leads() && rank < ranks_->count(); ++rank) ranks_->send(rank, "");
}

std::vector<SweepWorker> Cluster::workers() const {
  std::vector<SweepWorker> workers;
  for (int rank = 1; rank < ranks_->count(); ++rank) {
    workers.emplace_back([&ranks = *ranks_, rank](const SweepTask& task) {
      ranks.send(rank, to_wire(task));
      const std::string message = ranks.receive(rank);
      auto answer = answer_from_wire(message);
      if (!answer) throw InputError("rank {}: {}", rank, message);
      return *std::move(answer);
    });
  }
  return workers;
}

}  // namespace weft::cli
