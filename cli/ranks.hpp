#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace weft::cli {

/// The processes that `mpirun` started. Any thread may call these.
class Ranks {
 public:
  virtual ~Ranks() = default;

  virtual int own() const = 0;
  virtual int count() const = 0;
  virtual void send(int to, const std::string& message) = 0;
  virtual std::string receive(int from) = 0;
};

/// The place of this process among those that mpirun, srun or the like started together.
struct Launch {
  std::uint64_t rank = 0;
  std::uint64_t count = 1;
  bool by_open_mpi = false;  ///< or by a launcher that it can talk to, so that `join_ranks` works
};

/// From the variables that launchers set.
Launch find_launch();

/// MPI is loaded only now, since it is slow to load.
std::unique_ptr<Ranks> join_ranks();

}  // namespace weft::cli
