#include "cluster.hpp"

namespace weft::cli {

// A message is a task, a result, an error as a JSON string, or empty for the end.
Cluster::Cluster(std::unique_ptr<Ranks> ranks, const SweepWorker& local)
    : ranks_(std::move(ranks)) {
  if (leads()) return;
  for (std::string task; !(task = ranks_->receive(0)).empty();) {
    Json result;
    try {
      result = local(Json::parse(task));
    } catch (const std::exception& error) {
      result = error.what();
    }
    ranks_->send(0, dump(result));
  }
}

Cluster::~Cluster() {
  for (int rank = 1; leads() && rank < ranks_->count(); ++rank) ranks_->send(rank, "");
}

std::vector<SweepWorker> Cluster::workers() const {
  std::vector<SweepWorker> workers;
  for (int rank = 1; rank < ranks_->count(); ++rank) {
    workers.emplace_back([&ranks = *ranks_, rank](const Json& task) {
      ranks.send(rank, dump(task));
      Json result = Json::parse(ranks.receive(rank));
      if (result.is_string()) throw InputError("rank {}: {}", rank, result.get<std::string>());
      return result;
    });
  }
  return workers;
}

}  // namespace weft::cli
