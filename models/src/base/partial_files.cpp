#include "base/partial_files.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

namespace weft::detail {
namespace {

// A signal handler can reach nothing but a global, and may not lock it.
std::array<std::atomic<const char*>, 64> paths;

void replace(const char* before, const char* after) {
  for (auto& path : paths) {
    const char* expected = before;
    if (path.compare_exchange_strong(expected, after)) return;
  }
}

void remove_and_end(int number) {
  for (const auto& path : paths) {
    if (const char* const name = path.load()) unlink(name);
  }
  std::raise(number);
}

}  // namespace

PartialFile::PartialFile(const char* path) : path_(path) { replace(nullptr, path_); }

PartialFile::~PartialFile() { replace(path_, nullptr); }

void remove_partial_files_on_signals() {
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int number : {SIGHUP, SIGINT, SIGTERM, SIGPIPE}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;
    action.sa_handler = remove_and_end;
    action.sa_flags = SA_RESETHAND;
    sigaction(number, &action, nullptr);
  }
}

}  // namespace weft::detail
