#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <weft/topology/graph.hpp>

namespace weft::detail {

struct Anynet {
  Graph graph;
  /// The latencies of the links between terminals and their routers.
  std::uint32_t shortest_terminal_link = 0;
  std::uint32_t longest_terminal_link = 0;
  bool has_long_links = false;
};

/// Lines of `router R` and then its neighbors, each `router R` or `node N` with an optional
/// latency. A link of latency 1 takes the fabric's `hop-cycles`, and a longer one takes
/// `router_cycles` and its latency.
Anynet read_anynet(std::string_view text, const std::filesystem::path& path,
                   std::uint32_t router_cycles);

}  // namespace weft::detail
