#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>
#include <weft/analysis/safe_fabric.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/sim/backend.hpp>

namespace weft {

struct FastOptions {
  static constexpr std::uint32_t kMaxThreads = 256;

  /// Longer packets are refused. Up to 255, more routers fit in a vector.
  std::uint32_t max_packet_flits = 255;
  /// One of vector_units(); the best if empty. Results do not depend on it.
  std::string vector_unit;
  /// The most threads that share the routers. Results do not depend on it.
  std::uint32_t threads = 1;
};

/// The instruction sets that this build can use on this processor, widest first.
std::vector<std::string> vector_units();

/// The widest, unless the fabric is a bus with an arbiter of its own, for which one lane does
/// better.
std::string best_vector_unit(const Fabric& fabric);

std::unique_ptr<Backend> make_fast_backend(const SafeFabric& fabric,
                                           const FastOptions& options = {});

}  // namespace weft
