#pragma once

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

/// Null unless `mpirun` started several. MPI is loaded only then, since it is slow to load.
std::unique_ptr<Ranks> join_ranks();

}  // namespace weft::cli
