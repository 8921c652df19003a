#include "base/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <weft/base/error.hpp>

namespace weft::detail {

Process::Process(const std::vector<std::string>& arguments, std::string_view package,
                 const std::filesystem::path& folder)
    : log_(std::tmpfile(), std::fclose) {
  std::array<int, 2> pipe_ends{};
  if (!log_ || pipe2(pipe_ends.data(), O_CLOEXEC) != 0) {
    throw ToolError("cannot start {}: {}", arguments[0], std::strerror(errno));
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, pipe_ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(log_.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(log_.get()), STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  std::vector<std::string> copies = arguments;
  std::vector<char*> pointers;
  pointers.reserve(copies.size() + 1);
  for (std::string& copy : copies) pointers.push_back(copy.data());
  pointers.push_back(nullptr);
  // The command ignores this signal. A program that inherited that could finish a file with a hole.
  sigset_t file_too_large;
  sigemptyset(&file_too_large);
  sigaddset(&file_too_large, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &file_too_large);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  const int error =
      posix_spawnp(&id_, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(pipe_ends[0]);
  input_ = pipe_ends[1];
  if (error != 0) {
    close_input();
    throw ToolError("cannot run {}: {}; install the '{}' package, or put the program on PATH",
                    arguments[0], std::strerror(error), package);
  }
}

Process::~Process() {
  close_input();
  if (id_ < 0) return;
  kill(id_, SIGTERM);
  waitpid(id_, nullptr, 0);
}

void Process::write(std::string_view text) {
  // A reader that has gone raises SIGPIPE, which must not end the caller.
  sigset_t broken_pipe;
  sigset_t before;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  while (!text.empty() && !input_lost_) {
    const ssize_t sent = ::write(input_, text.data(), text.size());
    if (sent >= 0) text.remove_prefix(static_cast<std::size_t>(sent));
    input_lost_ = sent < 0 && errno != EINTR;
  }
  const timespec no_wait{};
  if (input_lost_) sigtimedwait(&broken_pipe, nullptr, &no_wait);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

std::string Process::output() const {
  std::string text;
  std::array<char, 1 << 14> chunk{};
  while (true) {
    const ssize_t got =
        pread(fileno(log_.get()), chunk.data(), chunk.size(), static_cast<off_t>(text.size()));
    if (got <= 0) return text;
    text.append(chunk.data(), static_cast<std::size_t>(got));
  }
}

bool Process::running() {
  if (id_ >= 0 && waitpid(id_, &status_, WNOHANG) == id_) id_ = -1;
  return id_ >= 0;
}

Process::Result Process::wait() {
  close_input();
  while (id_ >= 0 && waitpid(id_, &status_, 0) < 0 && errno == EINTR) {
  }
  id_ = -1;
  return {WIFEXITED(status_) && WEXITSTATUS(status_) == 0 && !input_lost_, output()};
}

void Process::close_input() {
  if (input_ >= 0) close(input_);
  input_ = -1;
}

}  // namespace weft::detail
