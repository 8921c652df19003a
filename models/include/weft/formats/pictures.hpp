#pragma once

#include <filesystem>

namespace weft {

/// Where to write pictures of a network. An empty path asks for none, and `-` is standard output.
struct PictureOptions {
  std::filesystem::path svg;      ///< a drawing
  std::filesystem::path dot;      ///< the graph for Graphviz
  std::filesystem::path graphml;  ///< the graph as GraphML
};

}  // namespace weft
