#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

namespace weft::detail {

/// Threads that do one short job together again and again. They spin between jobs before they
/// sleep, since waking a thread takes about as long as a job.
class Crew {
 public:
  /// `job` gets the number of the member, from 0. Member 0 is the thread that calls `run`.
  Crew(std::size_t members, std::function<void(std::size_t)> job);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// Returns when all have done the job, and throws what any of them threw.
  void run();

 private:
  void work(std::size_t member) noexcept;
  void serve(std::size_t member);
  void dismiss();

  std::function<void(std::size_t)> job_;
  std::vector<std::exception_ptr> errors_;
  bool dismissed_ = false;
  alignas(64) std::atomic<std::uint32_t> round_ = 0;
  alignas(64) std::atomic<std::uint32_t> working_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace weft::detail
