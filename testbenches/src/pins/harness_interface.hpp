#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

// What weft sees of a library of Verilated modules that it built and loaded. This file is compiled
// into both.
namespace weft::detail::harness {

/// The RTL called $fatal, $stop or $finish, or did not settle.
class Stopped : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A module behind its ports.
class Instance {
 public:
  virtual ~Instance() = default;
  /// The storage of a port, as Verilator lays it out; null if there is none of that name.
  virtual void* port(const std::string& name) = 0;
  virtual void eval() = 0;
};

class Library {
 public:
  virtual ~Library() = default;
  /// An instance of the `unit`th module that was built. The library owns it.
  virtual Instance& instantiate(std::size_t unit, const std::string& name) = 0;
  /// The VCD text since the last call. The first call gives the header.
  virtual std::string trace() = 0;
  /// Until it is called with null, the first assertion that fails on this thread is written to
  /// `first`, and none stops the RTL.
  virtual void hold_assertions(std::string* first) = 0;
  /// Does nothing unless the modules were built with coverage.
  virtual void write_coverage(const std::string& path) = 0;
};

/// What hold_assertions was given.
inline thread_local std::string* held_assertion = nullptr;

/// The function that each library exports. Registers start as 0 if `start` is 0, as all ones if it
/// is 1, and at random if it is 2. `seed` is positive.
using Open = Library* (*)(int start, int seed);
inline constexpr const char* kOpenSymbol = "weft_open_harness";

}  // namespace weft::detail::harness
