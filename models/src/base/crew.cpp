#include "base/crew.hpp"

#include <chrono>
#include <utility>

namespace weft::detail {
namespace {

constexpr std::chrono::microseconds kSpin{200};

// Yielding keeps a crew that has fewer cores than members from spinning in each other's time.
template <typename Done>
void await(const std::atomic<std::uint32_t>& word, Done done) {
  const auto start = std::chrono::steady_clock::now();
  for (std::uint32_t seen = word.load(); !done(seen); seen = word.load()) {
    std::chrono::steady_clock::now() - start < kSpin ? std::this_thread::yield() : word.wait(seen);
  }
}

}  // namespace

Crew::Crew(std::size_t members, std::function<void(std::size_t)> job)
    : job_(std::move(job)), errors_(members) {
  try {
    for (std::size_t member = 1; member < members; ++member)
      threads_.emplace_back([this, member] { serve(member); });
  } catch (...) {
    dismiss();
    throw;
  }
}

Crew::~Crew() { dismiss(); }

void Crew::dismiss() {
  dismissed_ = true;
  ++round_;
  round_.notify_all();
}

void Crew::run() {
  working_ = threads_.size();
  ++round_;
  round_.notify_all();
  work(0);
  await(working_, [](std::uint32_t working) { return working == 0; });
  for (std::exception_ptr& error : errors_) {
    if (error) std::rethrow_exception(std::exchange(error, nullptr));
  }
}

void Crew::work(std::size_t member) noexcept {
  try {
    job_(member);
  } catch (...) {
    errors_[member] = std::current_exception();
  }
}

void Crew::serve(std::size_t member) {
  for (std::uint32_t done = 0;; ++done) {
    await(round_, [done](std::uint32_t round) { return round != done; });
    if (dismissed_) return;
    work(member);
    if (--working_ == 0) working_.notify_one();
  }
}

}  // namespace weft::detail
