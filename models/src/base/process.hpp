#pragma once

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

/// A running program. It is started from an argument list, never through a shell.
class Process {
 public:
  struct Result {
    bool succeeded = false;
    std::string output;  ///< standard output and standard error
  };

  /// Throws a ToolError, which tells the user to install `package`, if the program is missing.
  Process(const std::vector<std::string>& arguments, std::string_view package,
          const std::filesystem::path& folder = ".");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Sends text to its standard input. If it has stopped reading, `wait` reports a failure.
  void write(std::string_view text);

  /// What it has printed so far.
  std::string output() const;

  bool running();

  /// Ends its input, and waits for it to exit.
  Result wait();

 private:
  void close_input();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> log_;
  int input_ = -1;
  pid_t id_ = -1;
  int status_ = 0;
  bool input_lost_ = false;
};

}  // namespace weft::detail
