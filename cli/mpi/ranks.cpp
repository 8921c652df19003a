// The module that the command loads under mpirun.
#include "../ranks.hpp"

#include <mpi.h>

#include <chrono>
#include <mutex>
#include <thread>

namespace weft::cli {
namespace {

class MpiRanks final : public Ranks {
 public:
  MpiRanks() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &own_);
    MPI_Comm_size(MPI_COMM_WORLD, &count_);
  }
  MpiRanks(const MpiRanks&) = delete;
  MpiRanks& operator=(const MpiRanks&) = delete;
  ~MpiRanks() override { MPI_Finalize(); }

  int own() const override { return own_; }
  int count() const override { return count_; }

  void send(int to, const std::string& message) override {
    const std::lock_guard lock(mutex_);
    MPI_Send(message.data(), static_cast<int>(message.size()), MPI_CHAR, to, 0, MPI_COMM_WORLD);
  }

  // MPI's own waiting spins, on a core that a simulation could use.
  std::string receive(int from) override {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      const std::lock_guard lock(mutex_);
      int arrived = 0;
      MPI_Status status;
      MPI_Iprobe(from, 0, MPI_COMM_WORLD, &arrived, &status);
      if (arrived == 0) continue;
      int size = 0;
      MPI_Get_count(&status, MPI_CHAR, &size);
      std::string message(size, '\0');
      MPI_Recv(message.data(), size, MPI_CHAR, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      return message;
    }
  }

 private:
  int own_ = 0;
  int count_ = 0;
  std::mutex mutex_;
};

}  // namespace
}  // namespace weft::cli

extern "C" weft::cli::Ranks* weft_join_ranks() { return new weft::cli::MpiRanks; }
